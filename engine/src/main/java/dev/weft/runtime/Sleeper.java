package dev.weft.runtime;

import java.util.concurrent.locks.LockSupport;

/** A thread that has given up its seat in the middle of its work. */
final class Sleeper {
    /** It may hold a lock for which all seated threads wait, so in the end it takes a seat that is not free. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final Share share;
    private final Thread thread = Thread.currentThread();
    private volatile boolean queued;
    private volatile boolean seated;

    Sleeper(Share share) {
        this.share = share;
    }

    /** Asks for a seat. Called with the seats' monitor held. */
    void queue() {
        queued = true;
        share.sleepers.addLast(this);
        share.pool.reconsider(share);
    }

    void wake() {
        seated = true;
        LockSupport.unpark(thread);
    }

    /** Keeps the thread's interrupt for the code that it is meant for. */
    void awaitSeat() {
        boolean interrupted = false;
        long queuedAt = System.nanoTime();
        while (!seated) {
            boolean wasQueued = queued;
            LockSupport.parkNanos(this, PATIENCE_NANOS);
            interrupted |= Thread.interrupted();
            if (!wasQueued) {
                queuedAt = System.nanoTime();
            } else if (!seated && System.nanoTime() - queuedAt >= PATIENCE_NANOS) {
                pushIn();
            }
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    private void pushIn() {
        synchronized (share.pool) {
            if (share.sleepers.remove(this)) {
                seated = true;
                share.pool.take(share);
                share.pool.reconsider(share);
            }
        }
    }
}
