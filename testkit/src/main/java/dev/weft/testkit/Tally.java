package dev.weft.testkit;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The outputs of a simulated loop. Their merge rules take whatever they are given, so that a repeat or a gap shows. */
final class Tally {
    /** The values are empty if the loop has no body. */
    record Results(
            int worker,
            int from,
            int until,
            double[] values,
            @Override long bytes) implements Part {
        @Override
        public int output() {
            return 0;
        }
    }

    record Subtrees(List<ReductionTree.Node<Double>> nodes) implements Part {
        @Override
        public int output() {
            return 1;
        }

        @Override
        public long bytes() {
            return (long) Double.BYTES * nodes.size();
        }
    }

    private final int[] mergeCounts;
    /** At the first iteration of each merged task: the number of its worker. Elsewhere -1. */
    private final int[] suppliers;

    private final double[] values;
    private final ReductionTree<Double> tree = new ReductionTree<>(Double::sum);
    private @Nullable Double sum;

    Tally(int iterations, boolean hasValues) {
        mergeCounts = new int[iterations];
        suppliers = new int[iterations];
        values = new double[hasValues ? iterations : 0];
        Arrays.fill(suppliers, -1);
        Arrays.fill(values, Double.NaN);
    }

    List<Merge> merges() {
        return List.of(this::mergeResults, this::mergeSubtrees);
    }

    private @Nullable Failure mergeResults(Part part) {
        Results results = (Results) part;
        suppliers[results.from()] = results.worker();
        for (int iteration = results.from(); iteration < results.until(); iteration++) {
            mergeCounts[iteration]++;
        }
        if (values.length > 0) {
            System.arraycopy(results.values(), 0, values, results.from(), results.values().length);
        }
        return null;
    }

    private @Nullable Failure mergeSubtrees(Part part) {
        ((Subtrees) part).nodes().forEach(tree::add);
        return null;
    }

    /** Called once, when the loop has ended. */
    void finish() {
        sum = tree.finish();
    }

    boolean wasMerged(int worker, long from) {
        return suppliers[(int) from] == worker;
    }

    int[] mergeCounts() {
        return mergeCounts.clone();
    }

    double[] values() {
        return values.clone();
    }

    OptionalDouble sum() {
        return sum == null ? OptionalDouble.empty() : OptionalDouble.of(sum);
    }
}
