package dev.weft.optimize;

import dev.weft.analysis.Names;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.Dependences.Formula;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the work that iterations repeat although it is not invariant: what an inner loop does again in each pass of an
 * outer one, and the scans of one vector for one number after another.
 *
 * <p>It comes after fusion and takes regions as they are, so it changes neither a bit nor the order of errors.
 */
final class RepeatedWork {
    /** @param variables those that the instruction reads besides the work */
    record Saving(Instruction instruction, List<String> variables) {
        Expr around(Expr work) {
            List<Expr> inputs = new ArrayList<>(List.of(work));
            for (String variable : variables) {
                inputs.add(new Expr.Variable(variable, work.span()));
            }
            return new Expr.Planned(instruction, inputs, work.span());
        }

        String describe() {
            return instruction.label() + (variables.isEmpty() ? "" : " of " + String.join(" and ", variables));
        }
    }

    private final OperatorGraph graph;
    private final Scope scope;
    private final List<Evaluation> evaluations;
    private @Nullable Dependences dependences;

    RepeatedWork(OperatorGraph graph, List<Evaluation> evaluations) {
        this.graph = graph;
        this.scope = graph.scope;
        this.evaluations = evaluations;
    }

    /** Null if there is none. */
    @Nullable
    Saving of(Evaluation evaluation) {
        if (scope.loops().isEmpty() || graph.isStatement(evaluation.last)) {
            return null;
        }
        Saving indexed = byIndex(evaluation);
        return indexed != null || scope.loops().size() < 2 ? indexed : perValue(evaluation);
    }

    /** Most blocks have no use for them. */
    private Dependences dependences() {
        if (dependences == null) {
            dependences = new Dependences(graph, evaluations);
        }
        return dependences;
    }

    private @Nullable Saving perValue(Evaluation evaluation) {
        Formula formula = isCostly(evaluation) && !runsWithinItsReader(evaluation)
                ? dependences().of(evaluation)
                : null;
        Saving saving = null;
        for (int depth = 0;
                formula != null && saving == null && depth < scope.loops().size();
                depth++) {
            saving = perValue(formula, depth);
        }
        return saving;
    }

    private boolean isCostly(Evaluation evaluation) {
        for (Operator member : evaluation.members) {
            if (graph.isCostly(member)) {
                return true;
            }
        }
        return false;
    }

    /** A chain that ends in a slice or a reduction is computed straight into it. */
    private boolean runsWithinItsReader(Evaluation evaluation) {
        if (!evaluation.last.isCellWise() || !evaluation.isNested() || evaluation.readers.size() != 1) {
            return false;
        }
        Operator reader = evaluation.readers.get(0).last;
        return graph.isStatement(reader) && !(graph.statementAsWritten(reader) instanceof Statement.Evaluate);
    }

    /** Null unless all that the loop at this depth changes in the formula are numbers and views that come again. */
    private @Nullable Saving perValue(Formula formula, int depth) {
        List<String> changing = new ArrayList<>();
        Map<String, Instruction.PerValue.Whole> wholes = new TreeMap<>();
        StringBuilder sources = new StringBuilder();
        for (Map.Entry<String, Operator> variable : formula.variables().entrySet()) {
            String name = variable.getKey();
            if (scope.depthOfSteady(name) <= depth) {
                continue;
            }
            Fact fact = variable.getValue().fact;
            String whole = fact.isMatrix() ? wholeOf(name, depth) : null;
            if (whole == null && !(isNumber(fact) && comesAgain(name, depth))) {
                return null;
            }
            if (whole != null) {
                wholes.put(name, new Instruction.PerValue.Whole(whole, scope.depthOfSteady(whole)));
            }
            changing.add(name);
            sources.append("; ").append(name).append(whole == null ? "" : " in " + whole);
        }
        return changing.isEmpty()
                ? null
                : new Saving(new Instruction.PerValue(depth, formula.text() + sources, wholes), changing);
    }

    /** Whether the loop at this depth leaves a variable alone, or to a loop within it. */
    private boolean comesAgain(String variable, int depth) {
        return scope.depthOfSteady(variable) != depth + 1;
    }

    /** The unchanged matrix of which a variable is likely to hold the same slices again and again, or null. */
    private @Nullable String wholeOf(String variable, int depth) {
        Expr.Index slice = scope.slices().get(variable);
        String whole = slice == null ? null : slice.target().variableName();
        if (slice == null || whole == null || scope.depthOfSteady(whole) > depth) {
            return null;
        }
        for (String read : Names.readBy(slice)) {
            if (!comesAgain(read, depth)) {
                return null;
            }
        }
        return whole;
    }

    private @Nullable Saving byIndex(Evaluation evaluation) {
        List<Operator> members = evaluation.members;
        Operator comparison = members.get(0);
        if (!evaluation.isOnePass()
                || comparison.operation != BinaryOp.EQUAL
                || evaluation.inputs.size() != 2
                || !(members.size() == 1
                        ? mayStayMarks(evaluation)
                        : members.size() == 2 && Masks.counts(evaluation.last.operation))) {
            return null;
        }
        // Only the right side of a comparison is repeated, unless the left is a number.
        int side = isNumber(evaluation.inputs.get(0).fact) ? 1 : 0;
        Operator vector = evaluation.inputs.get(side);
        Operator number = evaluation.inputs.get(1 - side);
        if (!isLongVector(vector.fact) || !(isNumber(number.fact) || isCell(number.fact))) {
            return null;
        }
        Formula keys = dependences().of(vector);
        int depth = depthOfSteady(keys);
        return keys != null && depth < depthOfSteady(dependences().of(number))
                ? new Saving(new Instruction.IndexedEquality(depth, keys.text(), side), List.of())
                : null;
    }

    private int depthOfSteady(@Nullable Formula formula) {
        if (formula == null) {
            return scope.loops().size();
        }
        int depth = 0;
        for (String variable : formula.variables().keySet()) {
            depth = Math.max(depth, scope.depthOfSteady(variable));
        }
        return depth;
    }

    /** Only a filter and a variable can take a mask without cells. The variable's may be filtered by in a later block. */
    private boolean mayStayMarks(Evaluation mask) {
        boolean some = false;
        boolean all = true;
        for (Evaluation reader : mask.readers) {
            boolean selects = selects(reader.last, mask.last);
            some |= selects || Masks.counts(reader.last.operation) || graph.isHeld(mask.last);
            all &= selects;
        }
        return some && (all || !mask.isNested());
    }

    /** Whether a filter selects by the mask, and reads it for nothing else. */
    private boolean selects(Operator reader, Operator mask) {
        int position = reader.operands.indexOf(mask);
        return !graph.isStatement(reader)
                && graph.asWritten(reader) instanceof Expr.BuiltinCall call
                && position == reader.operands.lastIndexOf(mask)
                && Masks.selects(call, call.arguments().get(position));
    }

    private static boolean isNumber(Fact fact) {
        return fact.type().isNumeric();
    }

    private static boolean isCell(Fact fact) {
        return fact.isMatrix() && fact.rows() == 1 && fact.cols() == 1;
    }

    private static boolean isLongVector(Fact fact) {
        return fact.isMatrix() && (fact.rows() == 1) != (fact.cols() == 1);
    }
}
