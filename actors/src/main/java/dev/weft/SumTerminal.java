package dev.weft;

import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import dev.weft.internal.loop.Stretch;
import dev.weft.internal.loop.Terminal;
import dev.weft.internal.loop.TreeResult;
import dev.weft.loop.result.ReductionTree;
import org.jspecify.annotations.Nullable;

/** A sum of unboxed doubles. */
record SumTerminal(PerWorker<Body.IntToDouble> bodies) implements Terminal<Double> {
    @Override
    public Result<Double> newResult(IndexRange indices) {
        return new TreeResult<Double, Double>(Double::sum, total -> total.orElse(0.0));
    }

    @Override
    public long leafSize(IndexRange indices) {
        return ReductionTree.leafSize(indices.count(), 1);
    }

    @Override
    public Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception {
        Body.IntToDouble function = bodies.open(worker);
        return new TreeResult.Folder<Double>(Double::sum) {
            private double leaf;

            @Override
            protected void run(int until) throws Exception {
                Body.IntToDouble body = function;
                double sum = leaf;
                int index = next;
                try {
                    for (; index < until && !halted; next = ++index) {
                        sum += body.apply(index);
                    }
                } finally {
                    leaf = sum;
                }
            }

            @Override
            protected Double takeLeaf() {
                double taken = leaf;
                leaf = 0;
                return taken;
            }
        };
    }
}
