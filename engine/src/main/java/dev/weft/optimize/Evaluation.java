package dev.weft.optimize;

import static java.util.Objects.requireNonNull;

import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the interpreter runs in one go: a region, or one operator or statement. */
final class Evaluation {
    final Operator last;
    final Instruction.@Nullable Fused fused;
    final List<Operator> members;
    final List<Operator> inputs;
    final List<Operator> results;

    /** One for each read of a result. */
    final List<Evaluation> readers = new ArrayList<>(1);

    private final OperatorGraph graph;

    Evaluation(OperatorGraph graph, Operator last, Instruction.@Nullable Fused fused) {
        this.graph = graph;
        this.last = last;
        this.fused = fused;
        this.members = fused == null ? List.of(last) : fused.region().members;
        this.inputs = fused == null ? last.operands : fused.region().inputs;
        this.results = fused == null ? members : fused.region().outputs;
    }

    /** Whether it is a region that takes all its rows at once. */
    boolean isOnePass() {
        return fused != null && fused.region().rows == FusedRegion.Rows.WHOLE;
    }

    /** Whether it is computed where it is read. Otherwise its results get names. */
    boolean isNested() {
        Operator value = results.get(0);
        return results.size() == 1
                && !graph.isHeld(value)
                && (graph.isGiven(value) || graph.isImmovable(value) || readers.size() == 1);
    }

    /** Over the expressions that stand for its inputs. */
    Expr expression(Map<Operator, Expr> values) {
        if (fused == null) {
            return graph.expression(last, values);
        }
        List<Expr> given = new ArrayList<>();
        for (Operator input : inputs) {
            given.add(requireNonNull(values.get(input)));
        }
        return new Expr.Planned(fused, given, requireNonNull(last.span));
    }
}
