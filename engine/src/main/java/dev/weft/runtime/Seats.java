package dev.weft.runtime;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Decides who computes, among the jobs of one thread budget. Its monitor also guards their shares and crews.
 *
 * <p>A free seat goes to the job that holds the fewest. While a job with fewer seats waits, one with more gives one up
 * after each turn, and its thread sleeps in the middle of its work. So a short job gets through between endless ones.
 */
final class Seats {
    private static final long TURN_NANOS = 5_000_000;

    private final int size;
    private final Executor threads;
    /** The shares that could use another seat, the one that has waited longest first. */
    private final Set<Share> wanting = new LinkedHashSet<>();

    private volatile int free;
    /** The seats whose threads have done their work, and have only to give them back. */
    private volatile int leaving;

    private volatile int jobs;
    private volatile boolean contended;

    Seats(int size, Executor threads) {
        this.size = size;
        this.threads = threads;
        this.free = size;
    }

    boolean hasFree() {
        return free > 0;
    }

    /** Whether one is free, or about to be. A seat that is given back counts as free before it stops counting as leaving. */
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
        return (share.seats + 1L) * jobs <= size;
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
        share.seats = share.seats + 1;
        share.turnStarted = System.nanoTime();
    }

    synchronized void release(Share share) {
        free = free + 1;
        share.seats = share.seats - 1;
    }

    /** Called after any change to what the share holds or wants. */
    synchronized void reconsider(Share share) {
        note(share);
        while (share.hurried && !share.sleepers.isEmpty()) {
            serve(share);
        }
        while (free > 0 && !wanting.isEmpty()) {
            serve(neediest());
        }
        boolean found = false;
        for (Share other : wanting) {
            found |= other.isOverdue() || other.seats < size - free;
        }
        contended = found;
    }

    private void note(Share share) {
        if (share.wantsSeat()) {
            wanting.add(share);
        } else {
            wanting.remove(share);
        }
    }

    private Share neediest() {
        Share neediest = wanting.iterator().next();
        for (Share share : wanting) {
            neediest = share.seats < neediest.seats ? share : neediest;
        }
        return neediest;
    }

    private void serve(Share share) {
        Crew.Piece work = seat(share);
        if (work != null) {
            threads.execute(() -> help(share, work));
        }
    }

    /** Gives the share a seat. Returns the work for which a thread is needed, or null if a sleeper has taken the seat. */
    private Crew.@Nullable Piece seat(Share share) {
        take(share);
        Crew.Piece work = share.useSeat();
        if (work != null) {
            work.crew().countHelpers(1);
        }
        wanting.remove(share);
        note(share);
        return work;
    }

    private void help(Share first, Crew.Piece firstWork) {
        ComputeThread thread = (ComputeThread) Thread.currentThread();
        Share share = first;
        Crew.Piece work = firstWork;
        while (work != null) {
            thread.runFor(share, work.work());
            synchronized (this) {
                release(share);
                work.crew().countHelpers(-1);
                work = null;
                if (free > 0 && !wanting.isEmpty()) {
                    share = neediest();
                    work = seat(share);
                }
                reconsider(share);
            }
        }
    }

    /** If the calling thread's turn is over and someone has a better claim, hands over its seat and waits for another. */
    void giveWay(Share mine) {
        long now = System.nanoTime();
        if (now - mine.turnStarted < TURN_NANOS) {
            return;
        }
        Sleeper sleeper = new Sleeper(mine);
        synchronized (this) {
            Share next = wanting.isEmpty() ? mine : neediest();
            next = next.seats < mine.seats ? next : mine;
            if (mine.seats - next.seats < 4) {
                mine.turnStarted = now;
            }
            if (mine.hurried || (next == mine && !mine.isOverdue())) {
                return;
            }
            release(mine);
            serve(next);
            sleeper.queue();
        }
        sleeper.awaitSeat();
    }
}
