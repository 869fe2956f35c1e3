package dev.weft.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One job's claim on a thread budget: the seats that it holds, and all that waits for one. */
public final class Share {
    final Seats pool;
    private final Executor context;
    final @Nullable MemoryGuard memory;
    final Deque<Sleeper> sleepers = new ArrayDeque<>(2);
    final Deque<Crew> shortHanded = new ArrayDeque<>(2);
    /** Work that running work may depend on, so that it cannot wait for that to end. */
    final Deque<Crew.Piece> urgent = new ArrayDeque<>(2);

    /** That of the job itself. */
    private final Crew root;

    volatile int seats;
    volatile long turnStarted;
    boolean hurried;

    Share(Seats pool, Executor context, @Nullable MemoryGuard memory) {
        this.pool = pool;
        this.context = context;
        this.memory = memory;
        this.root = new Crew(this);
    }

    /** Runs work on the calling thread, with what the job needs around it. */
    public Executor context() {
        return context;
    }

    /** Runs the job, which must not throw, on a thread of the budget as soon as it has a seat. */
    public void start(Runnable job) {
        synchronized (pool) {
            pool.countJobs(1);
            urgent.add(new Crew.Piece(root, () -> {
                job.run();
                pool.countJobs(-1);
            }));
            pool.reconsider(this);
        }
    }

    /** For a job that is about to give its result, and then has only to return. */
    public void end() {
        root.dismiss();
    }

    /** For a job that has not begun and no longer needs to. */
    public void abandon() {
        synchronized (pool) {
            pool.countJobs(-urgent.size());
            urgent.clear();
            pool.reconsider(this);
        }
    }

    /** For a cancelled job, which has only to unwind: its threads no longer wait for seats. */
    public void hurry() {
        synchronized (pool) {
            hurried = true;
            pool.reconsider(this);
        }
    }

    boolean isOverdue() {
        return !urgent.isEmpty() || !sleepers.isEmpty();
    }

    boolean wantsSeat() {
        return isOverdue() || !shortHanded.isEmpty();
    }

    /** Returns the work that is next, or null if it was a sleeper's turn. */
    Crew.@Nullable Piece useSeat() {
        if (!urgent.isEmpty()) {
            return urgent.removeFirst();
        }
        if (!sleepers.isEmpty()) {
            sleepers.removeFirst().wake();
            return null;
        }
        Crew crew = shortHanded.getFirst();
        return new Crew.Piece(crew, requireNonNull(crew.take()));
    }
}
