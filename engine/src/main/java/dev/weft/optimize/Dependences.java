package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.graph.Operator;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How each value of a planned block follows from the variables that the block starts with. */
final class Dependences {
    /**
     * A value as one expression, without the block's names for its parts. It spells the regions, so two that read alike
     * also round alike.
     *
     * @param variables those that it reads, each with its operator
     */
    record Formula(Expr expr, SortedMap<String, Operator> variables, long nodes) {
        String text() {
            return Printer.text(expr);
        }
    }

    private final OperatorGraph graph;
    private final Map<Operator, Formula> ofValues = new IdentityHashMap<>();
    private final Map<Evaluation, Formula> ofEvaluations = new IdentityHashMap<>();

    /** The old value of such a variable is gone by the end of the block, so no formula may name it. */
    private final Set<String> assigned = new HashSet<>();

    private final Map<String, Operator> stored = new HashMap<>();

    Dependences(OperatorGraph graph, List<Evaluation> evaluations) {
        this.graph = graph;
        for (Evaluation evaluation : evaluations) {
            if (graph.isStatement(evaluation.last)) {
                for (Target target : graph.statementAsWritten(evaluation.last).targets()) {
                    assigned.add(target.name());
                }
            }
        }
        for (Evaluation evaluation : evaluations) {
            if (!graph.isStatement(evaluation.last)) {
                add(evaluation);
            } else if (graph.statementAsWritten(evaluation.last) instanceof Statement.Assign assign
                    && assign.target().subscripts() == null) {
                stored.put(assign.target().name(), evaluation.inputs.get(0));
            }
        }
    }

    /** Null if it comes of an effect or of a variable that the block replaces, or if the formula would be too long. */
    @Nullable
    Formula of(Operator value) {
        return ofValues.get(value);
    }

    /** For all its results together. */
    @Nullable
    Formula of(Evaluation evaluation) {
        return ofEvaluations.get(evaluation);
    }

    private void add(Evaluation evaluation) {
        Formula formula = derive(evaluation);
        if (formula == null) {
            return;
        }
        ofEvaluations.put(evaluation, formula);
        List<Operator> results = evaluation.results;
        if (results.size() == 1) {
            ofValues.put(results.get(0), formula);
            return;
        }
        String text = formula.text();
        for (int i = 0; i < results.size(); i++) {
            Expr result = new Expr.Variable(text + "." + i, requireNonNull(evaluation.last.span));
            ofValues.put(results.get(i), new Formula(result, formula.variables, formula.nodes));
        }
    }

    private @Nullable Formula derive(Evaluation evaluation) {
        Expr written = graph.asWritten(evaluation.last);
        SortedMap<String, Operator> variables = new TreeMap<>();
        if (written instanceof Expr.Variable variable) {
            if (assigned.contains(variable.name())) {
                Operator value = stored.get(variable.name());
                return value == null ? null : of(value);
            }
            variables.put(variable.name(), evaluation.last);
        }
        Map<Operator, Expr> inputs = new IdentityHashMap<>();
        long nodes = evaluation.members.size();
        for (Operator input : evaluation.inputs) {
            Formula part = of(input);
            if (part == null) {
                return null;
            }
            inputs.put(input, part.expr);
            variables.putAll(part.variables);
            nodes += part.nodes;
        }
        return Blocks.isPureNode(written) && nodes <= HoistInvariants.MOST_NODES
                ? new Formula(evaluation.expression(inputs), variables, nodes)
                : null;
    }
}
