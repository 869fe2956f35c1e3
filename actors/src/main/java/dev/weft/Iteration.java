package dev.weft;

import dev.weft.runtime.RandomStream;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One iteration of a loop that has {@linkplain Loop#withState state} or {@linkplain Loop#withRandom random numbers}.
 *
 * @param <T> the item
 * @param <S> the worker's state
 */
public final class Iteration<T extends @Nullable Object, S extends @Nullable Object> {
    private final int index;
    private final T item;
    private final S state;
    private final long loopKey;
    private @Nullable RandomGenerator random;

    Iteration(int index, T item, S state, long loopKey) {
        this.index = index;
        this.item = item;
        this.state = state;
        this.loopKey = loopKey;
    }

    /** The index in the range or the list. */
    public int index() {
        return index;
    }

    /** The list's item or, for a range, the index. */
    public T item() {
        return item;
    }

    /** The state of the worker that runs this iteration. Which worker that is varies, so no result should depend on it. */
    public S state() {
        return state;
    }

    /** This iteration's own generator, which the {@linkplain Work#seed seed} and the index fix. A retry starts it afresh. */
    public RandomGenerator random() {
        if (random == null) {
            random = new SplittableRandom(
                    RandomStream.ofIteration(loopKey, index).nextSeed());
        }
        return random;
    }
}
