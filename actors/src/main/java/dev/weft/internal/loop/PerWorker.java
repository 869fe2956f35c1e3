package dev.weft.internal.loop;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes one worker's copy of a loop's body. */
public interface PerWorker<B> extends Serializable {
    B open(Resources worker) throws Exception;

    /** What a worker gives its body. */
    interface Resources {
        long seed();

        /** Has the state closed with the worker, if it can be closed. */
        <S extends @Nullable Object> S own(S state);
    }
}
