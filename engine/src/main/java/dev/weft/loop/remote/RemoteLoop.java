package dev.weft.loop.remote;

import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;

/** One entry to a loop, opened in another JVM than its caller's. Its runners share the inputs and what they hoist. */
public interface RemoteLoop extends AutoCloseable {
    /** As {@code LoopJob.openRunner}. Any thread may call. */
    TaskRunner openRunner(int worker, Cancellation cancellation);

    /** Removes its scratch files, as soon as its runners are closed too. It opens no more. */
    @Override
    void close();
}
