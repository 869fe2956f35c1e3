package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.builtin.Effect;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a basic block: rewrites, hoisting, row-wise and cell-wise fusion. The plan depends on the arguments alone. */
public final class BlockPlanner {
    private final Map<String, Fact> inputs;
    private final Scope scope;
    private final BlockGraph graph;
    private final Temporaries temporaries;

    private BlockPlanner(Program program, Map<String, Fact> inputs, Scope scope) {
        this.inputs = inputs;
        this.scope = scope;
        this.graph = new BlockGraph(program, inputs);
        this.temporaries = new Temporaries(graph::fact, new HoistInvariants(scope, graph::fact)::hoisted);
    }

    /** Plans one of the basic blocks that {@link Blocks#split} gives. */
    public static List<Statement> plan(Program program, List<Statement> block, Map<String, Fact> inputs, Scope scope) {
        return hasMatrixWork(block, inputs) ? new BlockPlanner(program, inputs, scope).plan(block) : block;
    }

    private static boolean hasMatrixWork(List<Statement> block, Map<String, Fact> inputs) {
        boolean[] found = {false, false};
        for (Fact input : inputs.values()) {
            found[0] |= !input.type().isScalar();
        }
        for (Statement statement : block) {
            for (Expr expr : statement.expressions()) {
                expr.forEachNode(node -> {
                    found[0] |= node instanceof Expr.Call && !node.children().isEmpty();
                    found[1] |= !(node instanceof Expr.Variable || node instanceof Expr.Literal);
                });
            }
        }
        return found[0] && found[1];
    }

    private List<Statement> plan(List<Statement> block) {
        Statement last = block.get(block.size() - 1);
        Statement closing = Blocks.isPureAssignment(last) ? null : last;
        for (Statement statement : closing == null ? block : block.subList(0, block.size() - 1)) {
            Statement.Assign assign = (Statement.Assign) statement;
            graph.define(assign.target().name(), assign.value());
        }
        List<Statement.Assign> moves = new ArrayList<>();
        Set<String> held = new HashSet<>();
        for (String name : storedNames(closing)) {
            Expr.Variable value = temporaries.hold(graph.store(name));
            moves.add(Temporaries.assign(name, value));
            held.add(value.name());
        }
        boolean keepsOperands = closing instanceof Statement.MultiAssign;
        Statement inGraph = closing == null || keepsOperands ? closing : closing.map(graph::add, body -> body);
        List<Statement> checks = new ArrayList<>();
        for (Expr value : graph.unusedValues()) {
            checks.add(new Statement.Evaluate(temporaries.flatten(value), value.span()));
        }
        List<Statement> before = temporaries.take();
        before.addAll(checks);
        Statement flat = inGraph == null || keepsOperands ? inGraph : inGraph.map(temporaries::flatten, body -> body);
        List<Statement> after = temporaries.take();
        if (flat != null) {
            after.add(flat);
        }
        return finish(before, moves, after, held);
    }

    /** The assigned variables that must have their values before the closing statement, or after the block. */
    private List<String> storedNames(@Nullable Statement closing) {
        Set<String> needed = new HashSet<>(scope.liveAfter());
        Set<String> read = closing == null ? Set.of() : Names.readBy(closing);
        for (Target target : closing == null ? List.<Target>of() : closing.targets()) {
            if (Names.replaces(requireNonNull(closing), target)) {
                needed.remove(target.name());
            } else {
                needed.add(target.name());
            }
        }
        // The subscripts of several targets may read one another's new values, so they are left as they are.
        boolean allByName = closing instanceof Statement.MultiAssign || (closing != null && callsMidway(closing));
        List<String> stored = new ArrayList<>();
        for (Map.Entry<String, Expr> definition : graph.definitions().entrySet()) {
            String name = definition.getKey();
            if (needed.contains(name) || (read.contains(name) && (allByName || readsReplaced(definition.getValue())))) {
                stored.add(name);
            }
        }
        return stored;
    }

    /** Whether it goes on computing after a call. An earlier statement's work, which may fail, must not move there. */
    private static boolean callsMidway(Statement statement) {
        List<Expr> exprs = statement.expressions();
        boolean[] found = {false};
        for (Expr expr : exprs.size() == 1 ? exprs.get(0).children() : exprs) {
            expr.forEachNode(node -> found[0] |= node instanceof Expr.FunctionCall
                    || (node instanceof Expr.BuiltinCall call
                            && Builtins.of(call).effect() == Effect.CALLS));
        }
        return found[0];
    }

    /** Whether a node reads the old value of a variable that the block assigns. */
    private boolean readsReplaced(Expr root) {
        Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Expr> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Expr node = open.pop();
            if (node instanceof Expr.Variable variable && graph.definitions().containsKey(variable.name())) {
                return true;
            }
            if (seen.add(node)) {
                open.addAll(node.children());
            }
        }
        return false;
    }

    private List<Statement> finish(
            List<Statement> before, List<Statement.Assign> moves, List<Statement> after, Set<String> held) {
        Set<String> readLater = Names.mentionedIn(after);
        readLater.addAll(held);
        List<Statement> all = new ArrayList<>(FuseRowWise.in(before, readLater, temporaries));
        all.addAll(moves);
        all.addAll(FuseRowWise.in(after, Set.of(), temporaries));
        all = FuseCellChains.in(all, held, temporaries::fact);
        LayOutColumns columns = new LayOutColumns(scope, inputs);
        return Statement.mapExpressions(NameResults.in(all, moves.size()), expr -> expr.rewriteUp(columns));
    }
}
