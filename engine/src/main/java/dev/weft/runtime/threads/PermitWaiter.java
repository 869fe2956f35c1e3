package dev.weft.runtime.threads;

import java.util.concurrent.locks.LockSupport;

/** A thread that has given up its permit in the middle of its work. */
final class PermitWaiter {
    /** It may hold a lock that all the running threads need, so after this long it takes a permit even if none is free. */
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final Share share;
    private final Thread thread = Thread.currentThread();
    private volatile boolean queued;
    private volatile boolean granted;

    PermitWaiter(Share share) {
        this.share = share;
    }

    /** Asks for a permit. Called with the permits' monitor held. */
    void queue() {
        queued = true;
        share.waiters.addLast(this);
        share.permits.reconsider(share);
    }

    void wake() {
        granted = true;
        LockSupport.unpark(thread);
    }

    /** Keeps the thread's interrupt for the code that it is meant for. */
    void awaitPermit() {
        boolean interrupted = false;
        long queuedAt = System.nanoTime();
        while (!granted) {
            boolean wasQueued = queued;
            LockSupport.parkNanos(this, PATIENCE_NANOS);
            interrupted |= Thread.interrupted();
            if (!wasQueued) {
                queuedAt = System.nanoTime();
            } else if (!granted && System.nanoTime() - queuedAt >= PATIENCE_NANOS) {
                takeAnyway();
            }
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    private void takeAnyway() {
        synchronized (share.permits) {
            if (share.waiters.remove(this)) {
                granted = true;
                share.permits.take(share);
                share.permits.reconsider(share);
            }
        }
    }
}
