package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Operations;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a block as typed operators, each after its operands. A statement is an operator too, which has no value.
 * The interpreter runs those that have no operation, so the graph keeps the syntax of each.
 */
final class OperatorGraph {
    final List<Operator> operators = new ArrayList<>();
    final Scope scope;

    private final Function<Expr, Fact> facts;
    private final HoistInvariants invariants;
    private final LayOutColumns columns;
    private final Map<Expr, Operator> added = new IdentityHashMap<>();
    private final Map<Operator, Expr> expressions = new IdentityHashMap<>();
    private final Map<Operator, Statement> statements = new IdentityHashMap<>();

    /** Those that have an effect or come after one, and the parts of invariants. */
    private final Set<Operator> immovable = new HashSet<>();

    private final Set<Operator> held = new HashSet<>();

    OperatorGraph(Function<Expr, Fact> facts, Map<String, Fact> inputs, Scope scope) {
        this.scope = scope;
        this.facts = facts;
        this.invariants = new HoistInvariants(scope, facts);
        this.columns = new LayOutColumns(scope, inputs);
    }

    /** The operators of some nodes of {@link BlockExpressions}. */
    List<Operator> addAll(List<Expr> nodes) {
        List<Operator> found = new ArrayList<>(nodes.size());
        for (Expr node : nodes) {
            found.add(add(node));
        }
        return found;
    }

    private Operator add(Expr node) {
        Operator known = added.get(node);
        if (known != null) {
            return known;
        }
        Expr invariant = invariants.hoisted(node);
        List<Operator> operands =
                invariant == null ? addAll(node.children()) : List.of(addInvariant(node, new IdentityHashMap<>()));
        boolean movable = invariant != null || (Blocks.isPureNode(node) && Collections.disjoint(immovable, operands));
        Operator operator = append(invariant != null ? invariant : node, movable, operands, facts.apply(node));
        if (!movable) {
            immovable.add(operator);
        }
        added.put(node, operator);
        return operator;
    }

    /** An invariant shares no operator with the rest, since it is computed at its first use alone. */
    private Operator addInvariant(Expr node, Map<Expr, Operator> parts) {
        Operator part = parts.get(node);
        if (part == null) {
            List<Operator> operands = new ArrayList<>();
            for (Expr child : node.children()) {
                operands.add(addInvariant(child, parts));
            }
            part = append(node, /* fusable= */ true, operands, facts.apply(node));
            immovable.add(part);
            parts.put(node, part);
        }
        return part;
    }

    /** The operator of a value that must be complete before the next statement, even if it is a plain variable. */
    Operator hold(Expr node) {
        Operator operator = isLeaf(node) ? append(node, false, List.of(), facts.apply(node)) : add(node);
        held.add(operator);
        return operator;
    }

    /** @param operands one for each of its expressions, or none to leave it as it is */
    void add(Statement statement, List<Operator> operands) {
        Operator operator = new Operator(null, operands, Fact.ANY, statement.span());
        operators.add(operator);
        statements.put(operator, statement);
    }

    private Operator append(Expr node, boolean fusable, List<Operator> operands, Fact fact) {
        boolean onScalars = Operations.isCellWise(node) && !fact.isMatrix();
        Operator operator =
                new Operator(fusable && !onScalars ? Operations.of(node) : null, operands, fact, node.span());
        operators.add(operator);
        expressions.put(operator, node);
        return operator;
    }

    private static boolean isLeaf(@Nullable Expr node) {
        return node instanceof Expr.Variable || node instanceof Expr.Literal;
    }

    boolean isStatement(Operator operator) {
        return statements.containsKey(operator);
    }

    /** Whether it is a plain variable or a literal, which needs no computing. */
    boolean isGiven(Operator operator) {
        return isLeaf(expressions.get(operator)) && !held.contains(operator);
    }

    boolean isHeld(Operator operator) {
        return held.contains(operator);
    }

    /** Whether it must be computed where it is read, and as often. */
    boolean isImmovable(Operator operator) {
        return immovable.contains(operator);
    }

    boolean isCostly(Operator operator) {
        return invariants.isCostly(asWritten(operator));
    }

    /** The node that an operator was made of. */
    Expr asWritten(Operator operator) {
        return requireNonNull(expressions.get(operator));
    }

    Statement statementAsWritten(Operator operator) {
        return requireNonNull(statements.get(operator));
    }

    /** The operator's own expression, over those that stand for its operands. */
    Expr expression(Operator operator, Map<Operator, Expr> values) {
        Iterator<Operator> operands = operator.operands.iterator();
        return columns.apply(asWritten(operator).mapChildren(child -> requireNonNull(values.get(operands.next()))));
    }

    Statement statement(Operator operator, Map<Operator, Expr> values) {
        Iterator<Operator> operands = operator.operands.iterator();
        return statementAsWritten(operator)
                .map(
                        expr -> operands.hasNext()
                                ? requireNonNull(values.get(operands.next()))
                                : expr.rewriteUp(columns),
                        body -> body);
    }
}
