package dev.weft.optimize.lockstep;

import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.optimize.Blocks;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Threshold;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows the large inputs of a loop through a body and its calls, to the products that take them. It is only a guess,
 * since whether iterations really share an operand is checked as they run.
 */
public final class SharedOperands implements MeetingPoints {
    /** Bounds the time for a program of many functions. */
    private static final int MOST_CALLEES = 200;

    private record Call(String function, Set<String> shared) {}

    private final Program program;
    private final Map<Call, SharedOperands> callees;

    /** The variables that may hold a large input, or something that is computed from inputs alone. */
    private final Set<String> shared;

    /** Those that may differ between iterations. One that is assigned twice may be in both sets. */
    private final Set<String> varying;

    private boolean multiplies;

    private SharedOperands(
            Program program, Map<Call, SharedOperands> callees, Set<String> shared, Set<String> varying) {
        this.program = program;
        this.callees = callees;
        this.shared = new HashSet<>(shared);
        this.varying = new HashSet<>(varying);
    }

    static SharedOperands of(Program program, Statement.Loop loop, Set<String> large) {
        return new SharedOperands(program, new HashMap<>(), large, Names.assignedIn(List.of(loop))).follow(loop.body());
    }

    /** Whether a loop may multiply an input that it does not assign with a value of its own. */
    public static boolean isMultipliedIn(Program program, Statement.Loop loop, String input) {
        return of(program, loop, Set.of(input)).multiplies;
    }

    public static boolean isLarge(Value value) {
        return value instanceof Matrix matrix
                && Threshold.LOCKSTEP.isReachedBy(matrix.isSparse() ? matrix.sparseEntries() : matrix.cells());
    }

    @Override
    public SharedOperands inPlan(List<Statement> planned) {
        return new SharedOperands(program, callees, shared, varying).follow(planned);
    }

    private SharedOperands follow(List<Statement> statements) {
        varying.addAll(Names.assignedIn(statements));
        Statement.forEach(statements, statement -> {
            if (statement instanceof Statement.Assign assign
                    && assign.target().subscripts() == null
                    && isShared(assign.value())) {
                shared.add(assign.target().name());
            }
        });
        multiplies = anyIn(statements);
        return this;
    }

    @Override
    public boolean isShared(Expr expr) {
        Set<String> names = Names.readBy(expr);
        return names.removeAll(shared) && Collections.disjoint(names, varying) && Blocks.isPure(expr);
    }

    @Override
    public boolean isAt(Statement statement) {
        return false;
    }

    @Override
    public boolean isAt(Expr node) {
        return node instanceof Expr.Product product
                ? (isShared(product.left()) || isShared(product.right()))
                        && !Collections.disjoint(Names.readBy(product), varying)
                : node instanceof Expr.FunctionCall call && inside(call).multiplies;
    }

    /** A recursive call counts as having no product. */
    @Override
    public SharedOperands inside(Expr.FunctionCall call) {
        Set<String> parameters = new HashSet<>();
        for (Argument argument : call.arguments()) {
            if (argument.name() != null && isShared(argument.value())) {
                parameters.add(argument.name());
            }
        }
        Call key = new Call(call.name(), parameters);
        SharedOperands known = callees.get(key);
        if (known != null) {
            return known;
        }
        UserFunction function = program.function(call);
        SharedOperands callee = new SharedOperands(
                program, callees, parameters, new HashSet<>(UserFunction.names(function.parameters())));
        if (parameters.isEmpty() || callees.size() == MOST_CALLEES) {
            return callee;
        }
        callees.put(key, callee);
        return callee.follow(function.body());
    }
}
