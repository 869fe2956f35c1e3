package dev.weft.optimize;

import dev.weft.analysis.Names;
import dev.weft.builtin.Cast;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Operations;
import dev.weft.program.Printer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Matrix work that no iteration of a loop changes is done once for each entry to the loop. It is done at its first use,
 * not ahead of the loop, so it raises no error that the script would not.
 */
final class HoistInvariants {
    /** An invariant is planned as a tree, in which what the graph shares is repeated. */
    static final long MOST_NODES = 200;

    /** @param depth that of the outermost loop that leaves it unchanged; the number of loops if all change it */
    private record Summary(int depth, long nodes, boolean costly) {}

    private final List<Set<String>> loops;
    private final Function<Expr, Fact> facts;
    private final IdentityHashMap<Expr, Summary> summaries = new IdentityHashMap<>();

    HoistInvariants(Scope scope, Function<Expr, Fact> facts) {
        this.loops = scope.loops();
        this.facts = facts;
    }

    /** The instruction that computes a node once, or null if that is impossible or pointless. */
    @Nullable
    Expr hoisted(Expr node) {
        if (loops.isEmpty()) {
            return null;
        }
        Summary summary = summary(node);
        if (summary.depth == loops.size() || !summary.costly || summary.nodes > MOST_NODES) {
            return null;
        }
        Instruction once = new Instruction.Invariant(summary.depth, Printer.text(node));
        return new Expr.Planned(once, List.of(node), node.span());
    }

    /** The depth of the outermost loop that does not assign a variable. */
    static int depthOf(String variable, List<Set<String>> loops) {
        int depth = 0;
        while (depth < loops.size() && loops.get(depth).contains(variable)) {
            depth++;
        }
        return depth;
    }

    private Summary summary(Expr node) {
        Summary known = summaries.get(node);
        if (known != null) {
            return known;
        }
        int depth = node instanceof Expr.Variable variable
                ? depthOf(variable.name(), loops)
                : Blocks.isPureNode(node) ? 0 : loops.size();
        long nodes = 1;
        boolean costly = isCostly(node);
        for (Expr child : node.children()) {
            Summary below = summary(child);
            depth = Math.max(depth, below.depth);
            nodes = Math.min(MOST_NODES + 1, nodes + below.nodes);
            costly |= below.costly;
        }
        Summary summary = new Summary(depth, nodes, costly);
        summaries.put(node, summary);
        return summary;
    }

    /** Whether the node itself, given its children, is worth keeping. */
    boolean isCostly(Expr node) {
        if (node instanceof Expr.Aggregate || node instanceof Expr.Product) {
            return true;
        }
        if (node instanceof Expr.BuiltinCall call) {
            // Filling a matrix is as cheap as the copy that its first update would need.
            boolean cheap = call.name().equals("matrix") || Cast.of(call) != null || Names.measuredBy(call) != null;
            return !cheap && (facts.apply(node).isMatrix() || hasMatrixChild(node));
        }
        Fact fact = facts.apply(node);
        boolean isVector = fact.rows() == 1 || fact.cols() == 1;
        return node instanceof Expr.Transpose
                ? !isVector
                : Operations.isCellWise(node) && fact.isMatrix() && !(fact.rows() == 1 && fact.cols() == 1);
    }

    private boolean hasMatrixChild(Expr node) {
        for (Expr child : node.children()) {
            if (facts.apply(child).isMatrix()) {
                return true;
            }
        }
        return false;
    }
}
