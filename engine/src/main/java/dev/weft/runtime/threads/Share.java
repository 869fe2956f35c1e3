package dev.weft.runtime.threads;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One job's claim on a thread budget: the permits that it holds, and all that waits for one. */
public final class Share {
    final ComputePermits permits;
    private final Executor context;
    final @Nullable MemoryGuard memory;
    final Deque<PermitWaiter> waiters = new ArrayDeque<>(2);
    final Deque<SharedWorkQueue> wantingHelp = new ArrayDeque<>(2);
    /** Work that running work may depend on, so that it cannot wait for that to end. */
    final Deque<SharedWorkQueue.Piece> urgent = new ArrayDeque<>(2);

    /** That of the job itself. */
    private final SharedWorkQueue root;

    volatile int held;
    volatile long turnStarted;
    boolean hurried;

    Share(ComputePermits permits, Executor context, @Nullable MemoryGuard memory) {
        this.permits = permits;
        this.context = context;
        this.memory = memory;
        this.root = new SharedWorkQueue(this);
    }

    /** Runs work on the calling thread, with what the job needs around it. */
    public Executor context() {
        return context;
    }

    /** Runs the job, which must not throw, on a thread of the budget as soon as it has a permit. */
    public void start(Runnable job) {
        synchronized (permits) {
            permits.countJobs(1);
            urgent.add(new SharedWorkQueue.Piece(root, () -> {
                job.run();
                permits.countJobs(-1);
            }));
            permits.reconsider(this);
        }
    }

    /** For a job that is about to give its result, and then has only to return. */
    public void end() {
        root.finish();
    }

    /** For a job that has not begun and no longer needs to. */
    public void abandon() {
        synchronized (permits) {
            permits.countJobs(-urgent.size());
            urgent.clear();
            permits.reconsider(this);
        }
    }

    /** For a cancelled job, which has only to unwind: its threads no longer wait for permits. */
    public void hurry() {
        synchronized (permits) {
            hurried = true;
            permits.reconsider(this);
        }
    }

    boolean isOverdue() {
        return !urgent.isEmpty() || !waiters.isEmpty();
    }

    boolean wantsPermit() {
        return isOverdue() || !wantingHelp.isEmpty();
    }

    /** Returns the work that is next, or null if it was a waiting thread's turn. */
    SharedWorkQueue.@Nullable Piece usePermit() {
        if (!urgent.isEmpty()) {
            return urgent.removeFirst();
        }
        if (!waiters.isEmpty()) {
            waiters.removeFirst().wake();
            return null;
        }
        SharedWorkQueue queue = wantingHelp.getFirst();
        return new SharedWorkQueue.Piece(queue, requireNonNull(queue.take()));
    }
}
