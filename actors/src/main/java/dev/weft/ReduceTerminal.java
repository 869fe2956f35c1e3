package dev.weft;

import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import dev.weft.internal.loop.Stretch;
import dev.weft.internal.loop.Terminal;
import dev.weft.internal.loop.TreeResult;
import dev.weft.loop.result.ReductionTree;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A reduction of objects. */
record ReduceTerminal<R>(PerWorker<Body.IntMapper<@Nullable R>> bodies, Body.Combiner<R> combiner)
        implements Terminal<Optional<R>> {
    @Override
    public Result<Optional<R>> newResult(IndexRange indices) {
        return new TreeResult<R, Optional<R>>(combiner::combine, total -> total);
    }

    @Override
    public long leafSize(IndexRange indices) {
        return ReductionTree.leafSize(indices.count(), 1);
    }

    @Override
    public Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception {
        Body.IntMapper<@Nullable R> function = bodies.open(worker);
        return new TreeResult.Folder<R>(combiner::combine) {
            private @Nullable R leaf;

            @Override
            protected void run(int until) throws Exception {
                for (; next < until && !halted; next++) {
                    R value = function.apply(next);
                    if (value != null) {
                        leaf = leaf == null ? value : combine(leaf, value);
                    }
                }
            }

            private R combine(R earlier, R later) {
                try {
                    return combiner.combine(earlier, later);
                } catch (RuntimeException e) {
                    throw new Spoilt(e);
                }
            }

            @Override
            protected @Nullable R takeLeaf() {
                R taken = leaf;
                leaf = null;
                return taken;
            }
        };
    }
}
