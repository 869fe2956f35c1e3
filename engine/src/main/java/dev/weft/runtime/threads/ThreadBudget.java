package dev.weft.runtime.threads;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * The threads that nested loops, kernels and concurrent jobs share.
 *
 * <p>A thread computes only while it holds one of the budget's {@link ComputePermits}. Whoever has parallel work puts it in a
 * {@link SharedWorkQueue} and works through it. Helpers join only while a permit is free, and the owner waits only for work that is
 * already running, lending its permit meanwhile. So nesting neither deadlocks nor oversubscribes.
 */
public final class ThreadBudget implements AutoCloseable {
    /** Reserved, not committed: a thread pays only for the depth that a script's recursion reaches. */
    public static final long STACK_BYTES = 512L << 20;

    /** One chunk of a large operation. Chunks that run at the same time have different lanes, below {@link #size}. */
    public interface ChunkBody {
        void run(int lane, int chunk);
    }

    private final int size;
    private final ComputeThreads threads;
    private final ComputePermits permits;
    /** That of the threads which the budget did not start. */
    private final Share callers;

    /** False if no caller has a permit, or if the budget has only one: then several callers may use it at once. */
    private final boolean callerMayLend;

    /** A budget of {@code size} threads, of which the caller's is one. */
    public ThreadBudget(int size) {
        this(size, STACK_BYTES, size > 1);
        permits.take(callers);
    }

    private ThreadBudget(int size, long stackBytes, boolean callerMayLend) {
        if (size < 1) {
            throw new IllegalArgumentException("a thread budget needs at least one thread");
        }
        this.size = size;
        this.threads = new ComputeThreads("weft-compute", stackBytes);
        this.permits = new ComputePermits(size, threads);
        this.callers = new Share(permits, Runnable::run, null);
        this.callerMayLend = callerMayLend;
    }

    /** A budget whose work all comes through {@link #newShare}. */
    public static ThreadBudget forJobs(int size, long stackBytes) {
        return new ThreadBudget(size, stackBytes, false);
    }

    /** A daemon thread with a stack deep enough for scripts. */
    public static Thread newThread(Runnable work) {
        Thread thread = new Thread(null, work, "weft-compute", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    public int size() {
        return size;
    }

    /** @param context runs each piece of the job's work on the thread that calls it, with what the job needs around it */
    public Share newShare(Executor context, @Nullable MemoryGuard memory) {
        return new Share(permits, context, memory);
    }

    /** That of the job for which the calling thread is working, if this budget started the thread. */
    public @Nullable Share currentShare() {
        Share share = Thread.currentThread() instanceof ComputeThread thread ? thread.share : null;
        return share != null && share.permits == permits ? share : null;
    }

    private Share share() {
        return Objects.requireNonNullElse(currentShare(), callers);
    }

    /** Whether a helper could start now, or as soon as finished work has left its permit or another job gives way. */
    public boolean hasRoom() {
        return permits.expectsFree() || (permits.isShared() && permits.isOwedOne(share()));
    }

    /** Whatever computes for long calls this often. It waits while others have their turn. */
    public void takeTurns() {
        if (permits.isContended()) {
            permits.giveWay(share());
        }
    }

    /** Runs something that only waits. Meanwhile others may use this thread's permit, if it has one. */
    public void whileIdle(Runnable waiting) {
        Share share = currentShare();
        if (share == null) {
            waiting.run();
        } else {
            lendPermit(share, waiting);
        }
    }

    private void lendPermit(Share share, Runnable waiting) {
        synchronized (permits) {
            permits.release(share);
            permits.reconsider(share);
        }
        try {
            waiting.run();
        } finally {
            PermitWaiter waiter = new PermitWaiter(share);
            synchronized (permits) {
                waiter.queue();
            }
            waiter.awaitPermit();
        }
    }

    /** For a lock that is held while computing. A waiter lends its permit, since the holder may be waiting for one. */
    public void acquire(Lock lock) {
        if (!callerMayLend && currentShare() == null) {
            lock.lock();
            return;
        }
        while (!lock.tryLock()) {
            // It must not hold the lock while it waits to get a permit back.
            lendPermit(share(), () -> awaitRelease(lock));
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // nothing runs in between
    private static void awaitRelease(Lock lock) {
        lock.lock();
        lock.unlock();
    }

    public SharedWorkQueue newWorkQueue() {
        return new SharedWorkQueue(share());
    }

    /** Runs every chunk once, on this thread and on any helper that the budget has room for. It fails as one thread would. */
    public void forEachChunk(int chunks, ChunkBody body) {
        int next = 0;
        while (next < chunks && (next == chunks - 1 || !hasRoom())) {
            body.run(0, next++);
            takeTurns();
        }
        if (next < chunks) {
            new SpreadChunks(newWorkQueue(), next, chunks, Math.min(size, chunks - next), (lane, chunk) -> {
                        body.run(lane, chunk);
                        takeTurns();
                    })
                    .run();
        }
    }

    /** Waits for the threads to finish their work and end. */
    @Override
    public void close() {
        threads.close();
    }
}
