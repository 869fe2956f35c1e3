package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.builtin.Effect;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.kernel.graph.Operator;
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

/** Plans a basic block: rewrites its expressions, and makes a graph of operators of them. The plan depends on the arguments alone. */
public final class BlockPlanner {
    private final Scope scope;
    private final BlockExpressions expressions;
    private final OperatorGraph graph;

    private BlockPlanner(Program program, Map<String, Fact> inputs, Scope scope) {
        this.scope = scope;
        this.expressions = new BlockExpressions(program, inputs);
        this.graph = new OperatorGraph(expressions::fact, inputs, scope);
    }

    /** Plans one of the basic blocks that {@link Blocks#split} gives. */
    public static BlockPlan plan(Program program, List<Statement> block, Map<String, Fact> inputs, Scope scope) {
        return RegionPlanner.plan(new BlockPlanner(program, inputs, scope).graphOf(block));
    }

    /** What the interpreter is to run. A block of scalars is not worth planning. */
    public static List<Statement> statements(
            Program program, List<Statement> block, Map<String, Fact> inputs, Scope scope) {
        return hasMatrixWork(block, inputs)
                ? plan(program, block, inputs, scope).statements()
                : block;
    }

    public static boolean hasMatrixWork(List<Statement> block, Map<String, Fact> inputs) {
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

    /** All that reads the old values of variables comes first, then the variables are stored, then the closing statement runs. */
    private OperatorGraph graphOf(List<Statement> block) {
        Statement last = block.get(block.size() - 1);
        Statement closing = Blocks.isPureAssignment(last) ? null : last;
        for (Statement statement : closing == null ? block : block.subList(0, block.size() - 1)) {
            Statement.Assign assign = (Statement.Assign) statement;
            expressions.define(assign.target().name(), assign.value());
        }
        List<String> stored = storedNames(closing);
        List<Expr> values = new ArrayList<>();
        List<Operator> held = new ArrayList<>();
        for (String name : stored) {
            values.add(expressions.store(name));
            held.add(graph.hold(values.get(held.size())));
        }
        boolean keepsOperands = closing instanceof Statement.MultiAssign;
        Statement rewritten = closing == null || keepsOperands ? closing : closing.map(expressions::add, body -> body);
        List<Expr> unused = expressions.unusedValues();
        List<Operator> checked = graph.addAll(unused);
        for (int i = 0; i < unused.size(); i++) {
            graph.add(new Statement.Evaluate(unused.get(i), unused.get(i).span()), List.of(checked.get(i)));
        }
        for (int i = 0; i < stored.size(); i++) {
            graph.add(Statement.Assign.of(stored.get(i), values.get(i)), List.of(held.get(i)));
        }
        if (rewritten != null) {
            graph.add(rewritten, keepsOperands ? List.of() : graph.addAll(rewritten.expressions()));
        }
        return graph;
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
        for (Map.Entry<String, Expr> definition : expressions.definitions().entrySet()) {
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
            if (node instanceof Expr.Variable variable
                    && expressions.definitions().containsKey(variable.name())) {
                return true;
            }
            if (seen.add(node)) {
                open.addAll(node.children());
            }
        }
        return false;
    }
}
