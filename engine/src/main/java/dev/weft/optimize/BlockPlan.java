package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Printer;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.Figures;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operators of a block in the order in which they run, with the region and the place of each. */
public final class BlockPlan {
    private final OperatorGraph graph;
    private final List<Operator> order;
    private final Map<Operator, Instruction.Fused> regions;

    BlockPlan(OperatorGraph graph, List<Operator> order, Map<Operator, Instruction.Fused> regions) {
        this.graph = graph;
        this.order = order;
        this.regions = regions;
    }

    /** Whether a region goes block by block, so that its sums round otherwise than they would alone. */
    public boolean goesInBlocks() {
        return regions.values().stream().anyMatch(fused -> fused.region().rows == FusedRegion.Rows.IN_BLOCKS);
    }

    /** What the interpreter runs. A value that is read once is computed where it is read, and any other gets a name. */
    public List<Statement> statements() {
        List<Evaluation> evaluations = evaluations();
        RepeatedWork repeated = new RepeatedWork(graph, evaluations);
        Map<Operator, Expr> values = new IdentityHashMap<>();
        List<Statement> statements = new ArrayList<>();
        for (Evaluation evaluation : evaluations) {
            if (graph.isStatement(evaluation.last)) {
                statements.add(graph.statement(evaluation.last, values));
                continue;
            }
            RepeatedWork.Saving saving = repeated.of(evaluation);
            Expr work = evaluation.expression(values);
            Expr value = saving == null ? work : saving.around(work);
            if (evaluation.isNested()) {
                values.put(evaluation.results.get(0), value);
            } else {
                statements.add(assign(evaluation.results, NameResults.TEMPORARY + statements.size(), value, values));
            }
        }
        return NameResults.in(statements);
    }

    /** Null also for a lone product or aggregate on the strips, whose kernel the interpreter calls itself. */
    private Instruction.@Nullable Fused fusedWith(Operator operator) {
        Instruction.Fused fused = regions.get(operator);
        if (fused == null || operator.isCellWise() || !fused.isOnStrips()) {
            return fused;
        }
        FusedRegion region = fused.region();
        return region.members.size() == 1 ? null : fused;
    }

    private List<Evaluation> evaluations() {
        List<Evaluation> evaluations = new ArrayList<>();
        Map<Operator, Evaluation> sources = new IdentityHashMap<>();
        for (Operator operator : order) {
            Instruction.Fused fused = fusedWith(operator);
            if (fused == null || operator.equals(fused.region().last())) {
                Evaluation evaluation = new Evaluation(graph, operator, fused);
                for (Operator input : evaluation.inputs) {
                    requireNonNull(sources.get(input)).readers.add(evaluation);
                }
                for (Operator result : evaluation.results) {
                    sources.put(result, evaluation);
                }
                evaluations.add(evaluation);
            }
        }
        return evaluations;
    }

    private static Statement assign(List<Operator> results, String stem, Expr value, Map<Operator, Expr> values) {
        List<Target> targets = new ArrayList<>();
        for (Operator result : results) {
            String name = results.size() == 1 ? stem : stem + "." + targets.size();
            targets.add(new Target(name, null, value.span()));
            values.put(result, new Expr.Variable(name, value.span()));
        }
        return targets.size() == 1
                ? new Statement.Assign(targets.get(0), value, value.span())
                : new Statement.MultiAssign(targets, value, value.span());
    }

    /** For {@code -explain hops}: a line for each operator, with its shape, its memory and its place. */
    public List<String> describe() {
        Map<Operator, Expr> names = new IdentityHashMap<>();
        Map<Operator, String> savings = describeSavings();
        List<FusedRegion> numbered = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (Operator operator : order) {
            if (graph.isStatement(operator)) {
                lines.add(Printer.header(graph.statement(operator, names)));
            } else if (graph.isGiven(operator)) {
                names.put(operator, graph.expression(operator, names));
            } else {
                Expr expr = graph.expression(operator, names);
                String name = "%" + (lines.size() + 1);
                names.put(operator, new Expr.Variable(name, expr.span()));
                lines.add(name + " = " + Printer.text(expr) + "  # " + operator.fact.describe() + ", "
                        + memoryAndPlace(operator, numbered) + savings.getOrDefault(operator, ""));
            }
        }
        return lines;
    }

    private Map<Operator, String> describeSavings() {
        List<Evaluation> evaluations = evaluations();
        RepeatedWork repeated = new RepeatedWork(graph, evaluations);
        Map<Operator, String> savings = new IdentityHashMap<>();
        for (Evaluation evaluation : evaluations) {
            RepeatedWork.Saving saving = repeated.of(evaluation);
            if (saving != null) {
                for (Operator member : evaluation.members) {
                    savings.put(member, ", " + saving.describe());
                }
            }
        }
        return savings;
    }

    private String memoryAndPlace(Operator operator, List<FusedRegion> numbered) {
        Fact fact = operator.fact;
        String memory = !fact.isMatrix() ? "" : fact.hasShape() ? Figures.bytes(fact.bytes()) + ", " : "? B, ";
        Instruction.Fused fused = regions.get(operator);
        if (fused == null) {
            return memory + "interpreter";
        }
        FusedRegion region = fused.region();
        if (!numbered.contains(region)) {
            numbered.add(region);
        }
        String method = fused.backend().method(region, operator);
        return (region.outputs.contains(operator) ? memory : "not stored, ")
                + "region " + (numbered.indexOf(region) + 1) + " on "
                + fused.backend().name()
                + (region.rows == FusedRegion.Rows.IN_BLOCKS ? ", in blocks of " + region.blockRows + " rows" : "")
                + (method == null ? "" : ", " + method);
    }
}
