package dev.weft;

import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.PerWorker;
import dev.weft.internal.loop.Stretch;
import dev.weft.internal.loop.Terminal;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import org.jspecify.annotations.Nullable;

/** A for-each. */
record EffectsTerminal(PerWorker<Body.IntAction> bodies) implements Terminal<Integer> {
    @Override
    public Result<Integer> newResult(IndexRange indices) {
        return new Result<>() {
            @Override
            public @Nullable Failure accept(Part part) {
                throw new IllegalStateException("a for-each has no parts");
            }

            @Override
            public Integer finish(int failedIterations) {
                return indices.count() - failedIterations;
            }
        };
    }

    @Override
    public boolean isForEffects() {
        return true;
    }

    @Override
    public Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception {
        Body.IntAction action = bodies.open(worker);
        return new Stretch() {
            @Override
            protected void run(int until) throws Exception {
                Body.IntAction body = action;
                int index = next;
                for (; index < until && !halted; next = ++index) {
                    body.run(index);
                }
            }
        };
    }
}
