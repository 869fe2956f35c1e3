package dev.weft.optimize.cost;

import dev.weft.analysis.Effects;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.task.LoopValues;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The plan tree of one {@code parfor}, made again only when the sizes that it rests on have changed. */
final class LoopEstimate {
    /** While a body needs less than this share of the memory, a scalar has to double or halve to count as changed. */
    private static final double NEGLIGIBLE_SHARE = 1.0 / 256;

    /** As of the last call of {@link #at}. */
    GroupEstimate group = new GroupEstimate(1, "");

    private final Program program;
    private final Effects effects;
    private final Statement.Parfor loop;
    private final List<String> inputs;
    private @Nullable PlanTree tree;
    private long signature;

    LoopEstimate(Program program, Effects effects, Statement.Parfor loop, List<String> inputs) {
        this.program = program;
        this.effects = effects;
        this.loop = loop;
        this.inputs = inputs;
    }

    PlanTree at(LoopValues range, IntFunction<@Nullable Value> values, long memoryBytes) {
        if (tree != null && signature == sign(range, values, memoryBytes)) {
            return tree;
        }
        Map<String, Value> named = new HashMap<>();
        Map<String, Fact> facts = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            Value value = values.apply(i);
            if (value != null) {
                named.put(inputs.get(i), value);
                facts.put(inputs.get(i), Fact.of(value));
            }
        }
        tree = largestIteration(range, facts);
        group = GroupEstimate.of(program, effects, loop, named, facts);
        signature = sign(range, values, memoryBytes);
        return tree;
    }

    /** Sizes usually grow or shrink with the loop variable, so the first or the last iteration is the largest. */
    private PlanTree largestIteration(LoopValues range, Map<String, Fact> facts) {
        facts.put(loop.variable(), Fact.of(range.variableAt(0)));
        PlanTree first = CostModel.ofBody(program, loop, range.count(), facts);
        facts.put(loop.variable(), Fact.of(range.variableAt(range.count() - 1)));
        PlanTree last = CostModel.ofBody(program, loop, range.count(), facts);
        return last.bytes() > first.bytes() || (last.bytes() == first.bytes() && last.nanos() > first.nanos())
                ? last
                : first;
    }

    private long sign(LoopValues range, IntFunction<@Nullable Value> values, long memoryBytes) {
        boolean rough = tree != null && tree.bytes() < NEGLIGIBLE_SHARE * memoryBytes;
        long hash = 31 * code(range.variableAt(0).asLong(), rough)
                + code(range.variableAt(range.count() - 1).asLong(), rough);
        for (int i = 0; i < inputs.size(); i++) {
            Value value = values.apply(i);
            if (value instanceof Matrix matrix) {
                hash = 31 * (31 * hash + code(matrix.height(), rough)) + code(matrix.bytes(), rough);
            } else if (value instanceof IntValue || value instanceof DoubleValue) {
                hash = 31 * hash + code(((Scalar) value).asLong(), rough);
            }
        }
        return hash;
    }

    private static long code(long size, boolean rough) {
        return rough ? Long.numberOfLeadingZeros(Math.abs(size)) : size;
    }
}
