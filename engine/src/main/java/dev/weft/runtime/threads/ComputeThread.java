package dev.weft.runtime.threads;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A thread of Weft's, which knows the job that it is working for. */
final class ComputeThread extends Thread {
    private static final long BYTES_BETWEEN_CHECKS = 1 << 20;
    private static final long OBJECT_BYTES = 64;

    @Nullable
    Share share;

    /** That of the host's code which it is running, if any. */
    @Nullable
    Cancellation cancellation;

    @Nullable
    LongSupplier innerSeeds;

    /** The innermost scope of the script that it is running, if any. */
    MemoryGuard.@Nullable Holder holder;

    private long uncheckedBytes;

    /** It takes nothing over from the thread that happens to start it, since it outlives that one's job. */
    ComputeThread(Runnable work, String name, long stackBytes) {
        super(null, work, name, stackBytes, false);
        setDaemon(true);
        setContextClassLoader(ComputeThread.class.getClassLoader());
    }

    void runFor(Share job, Runnable work) {
        share = job;
        job.context().execute(work);
        share = null;
        holder = null;
        boolean unused = Thread.interrupted();
    }

    void charge(long bytes) {
        uncheckedBytes += bytes + OBJECT_BYTES;
        if (uncheckedBytes > BYTES_BETWEEN_CHECKS) {
            long total = uncheckedBytes;
            uncheckedBytes = 0;
            if (share != null && share.memory != null) {
                share.memory.admit(bytes, total, holder);
            }
        }
    }
}
