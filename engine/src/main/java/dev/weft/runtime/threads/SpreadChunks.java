package dev.weft.runtime.threads;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of one operation, which lanes take in order. Each lane that starts calls two more while chunks are left. So
 * many threads wake each other, and an operation for which few are free does not queue work for them all.
 */
final class SpreadChunks {
    /** The work of one chunk. */
    interface Body {
        void run(int lane, int chunk);
    }

    private final SharedWorkQueue queue;
    private final AtomicInteger next;
    private final int chunks;
    private final int lanes;
    private final Body body;

    /** The lanes that have started and not ended. One that is only queued may never get a thread, so nothing waits for it. */
    private final AtomicInteger working = new AtomicInteger();

    private int failedChunk = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    SpreadChunks(SharedWorkQueue queue, int first, int chunks, int lanes, Body body) {
        this.queue = queue;
        this.next = new AtomicInteger(first);
        this.chunks = chunks;
        this.lanes = lanes;
        this.body = body;
    }

    /** Called by the queue's owner. It fails as one thread would. */
    void run() {
        work(0);
        queue.workUntilFinished();
        // Chunks start in order, so all those before one that failed have run.
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    private void work(int lane) {
        working.incrementAndGet();
        int chunk = chunks;
        try {
            // Calling fails if no thread can be started, and the owner must then not be left waiting for this lane.
            callOthers(lane);
            for (chunk = next.getAndIncrement(); chunk < chunks; chunk = next.getAndIncrement()) {
                body.run(lane, chunk);
            }
        } catch (RuntimeException | Error e) {
            fail(chunk, e);
        }
        if (working.decrementAndGet() == 0) {
            queue.finish();
        }
    }

    private void callOthers(int lane) {
        for (int other = 2 * lane + 1; other <= 2 * lane + 2 && other < lanes && next.get() < chunks; other++) {
            int called = other;
            queue.execute(() -> work(called));
        }
    }

    private synchronized void fail(int chunk, Throwable cause) {
        next.set(chunks);
        if (chunk < failedChunk) {
            failedChunk = chunk;
            failure = cause;
        }
    }
}
