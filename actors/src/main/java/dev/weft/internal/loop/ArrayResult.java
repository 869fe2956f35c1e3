package dev.weft.internal.loop;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The result of a map: an array with one slot for each index.
 *
 * @param <A> the type of the array
 */
public final class ArrayResult<A, R> implements Terminal.Result<R> {
    /** The values from one index on, of a worker that may not write in place. */
    record Filled(int firstIndex, int count, Object values) implements Part {
        @Override
        public int output() {
            return LambdaJob.RESULT;
        }

        @Override
        public long bytes() {
            return (long) count * Double.BYTES;
        }
    }

    /** Fills the result itself or else, for each stride, a new array. */
    public abstract static class Filler<A> extends Stretch {
        private final IntFunction<A> newArray;
        private final boolean inPlace;
        protected A target;
        protected int firstIndex;

        @SuppressWarnings("unchecked")
        protected Filler(IntFunction<A> newArray, Terminal.@Nullable Result<?> result) {
            ArrayResult<A, ?> slots = (ArrayResult<A, ?>) result;
            this.newArray = newArray;
            this.inPlace = slots != null;
            this.target = slots != null ? slots.array : newArray.apply(0);
            this.firstIndex = slots != null ? slots.firstIndex : 0;
        }

        @Override
        final void beginStride(int until) {
            if (!inPlace) {
                target = newArray.apply(until - next);
                firstIndex = next;
            }
        }

        @Override
        final void endStride(boolean endsLeaf, long leaf, List<Part> parts) {
            if (!inPlace) {
                parts.add(new Filled(firstIndex, next - firstIndex, target));
            }
        }
    }

    private final A array;
    private final int firstIndex;
    private final Function<A, R> finisher;

    public ArrayResult(IndexRange indices, IntFunction<A> newArray, Function<A, R> finisher) {
        MemoryGuard.charge((long) indices.count() * Double.BYTES);
        this.array = newArray.apply(indices.count());
        this.firstIndex = indices.first();
        this.finisher = finisher;
    }

    @Override
    public @Nullable Failure accept(Part part) {
        Filled filled = (Filled) part;
        System.arraycopy(filled.values(), 0, array, filled.firstIndex() - firstIndex, filled.count());
        return null;
    }

    @Override
    public R finish(int failedIterations) {
        return finisher.apply(array);
    }
}
