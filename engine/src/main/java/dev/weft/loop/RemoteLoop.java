package dev.weft.loop;

import dev.weft.runtime.Cancellation;

/** One entry to a loop, opened in another JVM than its caller's. Its runners share the inputs and what they hoist. */
public interface RemoteLoop extends AutoCloseable {
    /** As {@link LoopJob#openRunner}. Any thread may call. */
    TaskRunner openRunner(int worker, Cancellation cancellation);

    /** Removes its scratch files, as soon as its runners are closed too. It opens no more. */
    @Override
    void close();
}
