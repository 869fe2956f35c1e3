package dev.weft.internal.loop;

import dev.weft.loop.result.Merge;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The way in which a Java loop ends: what workers do with the body's values, and how that is merged. */
public interface Terminal<R> extends Serializable {
    /** The caller's side of one run. */
    interface Result<R> extends Merge {
        R finish(int failedIterations);
    }

    Result<R> newResult(IndexRange indices);

    /** @param inPlace one that {@link #newResult} made, if the worker may write to it */
    Stretch open(PerWorker.Resources worker, @Nullable Result<?> inPlace) throws Exception;

    /** Whether the body gives no value. */
    default boolean isForEffects() {
        return false;
    }

    /** How many iterations make a leaf of the reduction tree, or 0 if there is none. */
    default long leafSize(IndexRange indices) {
        return 0;
    }
}
