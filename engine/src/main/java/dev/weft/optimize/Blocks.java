package dev.weft.optimize;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Cuts statements into basic blocks and compound statements. */
public final class Blocks {
    /** A basic block, or one compound statement. */
    public record Block(List<Statement> statements, Scope scope) {}

    private Blocks() {}

    /**
     * A basic block is any number of pure assignments and then at most one other simple statement. So the planner may
     * reorder all that it holds, and what a call or a file yields is known before the next block is planned.
     */
    public static List<Block> split(List<Statement> statements, Scope scope) {
        List<List<Statement>> runs = cut(statements);
        Block[] blocks = new Block[runs.size()];
        Set<String> seen = new HashSet<>();
        Set<String> live = new HashSet<>();
        for (int i = blocks.length - 1; i >= 0; i--) {
            // A block hears only of the variables that it mentions, so a long script takes linear time and memory.
            Set<String> relevant = Names.mentionedIn(runs.get(i));
            relevant.removeIf(name -> !(seen.add(name) ? scope.liveAfter().contains(name) : live.remove(name)));
            blocks[i] = new Block(runs.get(i), scope.withLiveAfter(relevant));
            live.addAll(Liveness.before(runs.get(i), relevant));
        }
        return List.of(blocks);
    }

    private static List<List<Statement>> cut(List<Statement> statements) {
        List<List<Statement>> blocks = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i);
            if (isCompound(statement) && start < i) {
                blocks.add(statements.subList(start, i));
                start = i;
            }
            if (!isPureAssignment(statement) || i == statements.size() - 1) {
                blocks.add(statements.subList(start, i + 1));
                start = i + 1;
            }
        }
        return blocks;
    }

    public static boolean isCompound(Statement statement) {
        return !statement.bodies().isEmpty();
    }

    static boolean isPureAssignment(Statement statement) {
        return statement instanceof Statement.Assign assign
                && assign.target().subscripts() == null
                && isPure(assign.value());
    }

    /** Whether evaluating it once, twice, earlier or later makes no difference, as long as its variables stay. */
    public static boolean isPure(Expr expr) {
        if (!isPureNode(expr)) {
            return false;
        }
        for (Expr child : expr.children()) {
            if (!isPure(child)) {
                return false;
            }
        }
        return true;
    }

    public static boolean isPureNode(Expr expr) {
        return !(expr instanceof Expr.FunctionCall
                || (expr instanceof Expr.BuiltinCall call && Builtins.of(call).effect() != null));
    }
}
