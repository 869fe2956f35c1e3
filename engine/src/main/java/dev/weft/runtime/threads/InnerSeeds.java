package dev.weft.runtime.threads;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Where the work that a host's code starts on this thread gets its seed, if the job around it has one. */
public final class InnerSeeds {
    private InnerSeeds() {}

    /** Returns the source that the thread had, which the caller must put back. */
    public static @Nullable LongSupplier swap(@Nullable LongSupplier source) {
        if (!(Thread.currentThread() instanceof ComputeThread thread)) {
            return null;
        }
        LongSupplier last = thread.innerSeeds;
        thread.innerSeeds = source;
        return last;
    }

    public static @Nullable Long next() {
        return Thread.currentThread() instanceof ComputeThread thread && thread.innerSeeds != null
                ? thread.innerSeeds.getAsLong()
                : null;
    }
}
