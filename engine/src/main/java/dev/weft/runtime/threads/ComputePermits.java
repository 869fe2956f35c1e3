package dev.weft.runtime.threads;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides who computes, among the jobs of one thread budget. Its monitor also guards their shares and work queues.
 *
 * <p>A free permit goes to the job that holds the fewest. While a job with fewer permits waits, one with more gives one up
 * after each turn, and its thread waits in the middle of its work. So a short job gets through between endless ones.
 */
final class ComputePermits {
    private static final long TURN_NANOS = 5_000_000;

    private final int size;
    private final Executor threads;
    /** The shares that could use another permit, the one that has waited longest first. */
    private final Set<Share> wanting = new LinkedHashSet<>();

    private volatile int free;
    /** The permits whose threads have done their work, and have only to give them back. */
    private volatile int leaving;

    private volatile int jobs;
    private volatile boolean contended;

    ComputePermits(int size, Executor threads) {
        this.size = size;
        this.threads = threads;
        this.free = size;
    }

    boolean hasFree() {
        return free > 0;
    }

    /** Whether one is free, or about to be. A permit that is given back counts as free before it stops counting as leaving. */
    boolean expectsFree() {
        return leaving > 0 || free > 0;
    }

    synchronized void countLeaving(int change) {
        if (change != 0) {
            leaving = leaving + change;
        }
    }

    boolean isShared() {
        return jobs > 1;
    }

    boolean isOwedOne(Share share) {
        return (share.held + 1L) * jobs <= size;
    }

    /** Whether {@link #giveWay} could have anyone to give way to. */
    boolean isContended() {
        return contended;
    }

    synchronized void countJobs(int change) {
        jobs = jobs + change;
    }

    /** Even if none is free. */
    synchronized void take(Share share) {
        free = free - 1;
        share.held = share.held + 1;
        share.turnStarted = System.nanoTime();
    }

    synchronized void release(Share share) {
        free = free + 1;
        share.held = share.held - 1;
    }

    /** Called after any change to what the share holds or wants. */
    synchronized void reconsider(Share share) {
        note(share);
        while (share.hurried && !share.waiters.isEmpty()) {
            serve(share);
        }
        while (free > 0 && !wanting.isEmpty()) {
            serve(neediest());
        }
        boolean found = false;
        for (Share other : wanting) {
            found |= other.isOverdue() || other.held < size - free;
        }
        contended = found;
    }

    private void note(Share share) {
        if (share.wantsPermit()) {
            wanting.add(share);
        } else {
            wanting.remove(share);
        }
    }

    private Share neediest() {
        Share neediest = wanting.iterator().next();
        for (Share share : wanting) {
            neediest = share.held < neediest.held ? share : neediest;
        }
        return neediest;
    }

    private void serve(Share share) {
        SharedWorkQueue.Piece work = grant(share);
        if (work != null) {
            threads.execute(() -> help(share, work));
        }
    }

    /** Gives the share a permit. Returns the work for which a thread is needed, or null if a waiting thread has taken the permit. */
    private SharedWorkQueue.@Nullable Piece grant(Share share) {
        take(share);
        SharedWorkQueue.Piece work = share.usePermit();
        if (work != null) {
            work.queue().countHelpers(1);
        }
        wanting.remove(share);
        note(share);
        return work;
    }

    private void help(Share first, SharedWorkQueue.Piece firstWork) {
        ComputeThread thread = (ComputeThread) Thread.currentThread();
        Share share = first;
        SharedWorkQueue.Piece work = firstWork;
        while (work != null) {
            thread.runFor(share, work.work());
            synchronized (this) {
                release(share);
                work.queue().countHelpers(-1);
                work = null;
                if (free > 0 && !wanting.isEmpty()) {
                    share = neediest();
                    work = grant(share);
                }
                reconsider(share);
            }
        }
    }

    /** If the calling thread's turn is over and someone has a better claim, hands over its permit and waits for another. */
    void giveWay(Share mine) {
        long now = System.nanoTime();
        if (now - mine.turnStarted < TURN_NANOS) {
            return;
        }
        PermitWaiter waiter = new PermitWaiter(mine);
        synchronized (this) {
            Share next = wanting.isEmpty() ? mine : neediest();
            next = next.held < mine.held ? next : mine;
            if (mine.held - next.held < 4) {
                mine.turnStarted = now;
            }
            if (mine.hurried || (next == mine && !mine.isOverdue())) {
                return;
            }
            release(mine);
            serve(next);
            waiter.queue();
        }
        waiter.awaitPermit();
    }
}
