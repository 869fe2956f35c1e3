package dev.weft.optimize.lockstep;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.kernel.strip.Strips;
import dev.weft.optimize.Blocks;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the innermost {@code for} loops that only compute new values of variables from the old ones. */
public final class Recurrences implements MeetingPoints {
    /** One pass over a strip serves so many iterations. */
    public static final int MOST_LANES = Strips.CELLS;

    /** With fewer, starting a pass takes most of its time. */
    public static final int FEW_LANES = 128;

    private final Program program;
    private final Map<String, Boolean> byFunction = new HashMap<>();

    Recurrences(Program program) {
        this.program = program;
    }

    /** A recursive call counts as having none. */
    @Override
    public boolean isAt(Expr node) {
        if (!(node instanceof Expr.FunctionCall call)) {
            return false;
        }
        if (byFunction.putIfAbsent(call.name(), false) == null) {
            byFunction.put(call.name(), anyIn(program.function(call).body()));
        }
        return requireNonNull(byFunction.get(call.name()));
    }

    @Override
    public boolean isAt(Statement statement) {
        return statement instanceof Statement.For loop
                && isPure(loop)
                && onlyAssign(loop.body())
                && !Names.assignedIn(loop.body()).contains(loop.variable())
                && !rangeReadsVariable(loop);
    }

    /** Trying lanes assigns the variable, and a loop that then runs alone evaluates its range again. */
    private static boolean rangeReadsVariable(Statement.For loop) {
        for (Expr bound : loop.expressions()) {
            if (Names.readBy(bound).contains(loop.variable())) {
                return true;
            }
        }
        return false;
    }

    private static boolean onlyAssign(List<Statement> statements) {
        for (Statement statement : statements) {
            boolean suits = statement instanceof Statement.If branch
                    ? onlyAssign(branch.whenTrue()) && onlyAssign(branch.whenFalse())
                    : statement instanceof Statement.Evaluate
                            || (statement instanceof Statement.Assign assign
                                    && assign.target().subscripts() == null);
            if (!suits || !isPure(statement)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPure(Statement statement) {
        for (Expr expr : statement.expressions()) {
            if (!Blocks.isPure(expr)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean isShared(Expr operand) {
        return false;
    }

    @Override
    public MeetingPoints inside(Expr.FunctionCall call) {
        return this;
    }

    @Override
    public MeetingPoints inPlan(List<Statement> planned) {
        return this;
    }
}
