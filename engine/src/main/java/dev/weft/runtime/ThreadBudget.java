package dev.weft.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that nested loops and kernels share.
 *
 * <p>Whoever has parallel work puts it in a {@link Crew} and works through it. Helpers join only while a seat is free,
 * and the owner waits only for work that is already running, lending its seat meanwhile. So nesting cannot deadlock,
 * and no more threads compute than the budget has seats, but for the moment in which an owner takes its seat back.
 */
public final class ThreadBudget implements AutoCloseable {
    /** Reserved, not committed: a thread pays only for the depth that a script's recursion reaches. */
    public static final long STACK_BYTES = 512L << 20;

    /** One chunk of a large operation. Chunks that run at the same time have different lanes, below {@link #size}. */
    public interface ChunkBody {
        void run(int lane, int chunk);
    }

    private final int size;
    private final ExecutorService helpers = Executors.newCachedThreadPool(ThreadBudget::newThread);
    private final Deque<Crew> shortHanded = new ArrayDeque<>();
    private volatile int freeSeats;

    /** A budget of {@code size} threads, of which the caller's is one. */
    public ThreadBudget(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a thread budget needs at least one thread");
        }
        this.size = size;
        this.freeSeats = size - 1;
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

    /** Whether a helper could start right now. */
    public boolean hasRoom() {
        return freeSeats > 0;
    }

    public Crew newCrew() {
        return new Crew();
    }

    /** Runs every chunk once, on this thread and on any helper that the budget has room for. */
    public void forEachChunk(int chunks, ChunkBody body) {
        int next = 0;
        while (next < chunks && (next == chunks - 1 || !hasRoom())) {
            body.run(0, next++);
        }
        if (next < chunks) {
            share(new AtomicInteger(next), chunks, body);
        }
    }

    private void share(AtomicInteger next, int chunks, ChunkBody body) {
        Crew crew = newCrew();
        int lanes = Math.min(size, chunks - next.get());
        AtomicInteger working = new AtomicInteger(lanes);
        AtomicReference<Throwable> failure = new AtomicReference<>();
        for (int i = 0; i < lanes; i++) {
            int lane = i;
            crew.execute(() -> {
                try {
                    for (int chunk = next.getAndIncrement(); chunk < chunks; chunk = next.getAndIncrement()) {
                        body.run(lane, chunk);
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                    next.set(chunks);
                }
                if (working.decrementAndGet() == 0) {
                    crew.dismiss();
                }
            });
        }
        crew.workUntilDismissed();
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
        if (failure.get() instanceof Error e) {
            throw e;
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }

    private synchronized void recruit() {
        while (freeSeats > 0 && !shortHanded.isEmpty()) {
            Runnable work = takeAnyWork();
            if (work != null) {
                freeSeats = freeSeats - 1;
                helpers.execute(() -> help(work));
            }
        }
    }

    private void help(Runnable first) {
        for (Runnable work = first; work != null; work = nextOrLeave()) {
            work.run();
        }
    }

    private synchronized @Nullable Runnable nextOrLeave() {
        Runnable work = freeSeats < 0 ? null : takeAnyWork();
        if (work == null) {
            freeSeats = freeSeats + 1;
        }
        return work;
    }

    private @Nullable Runnable takeAnyWork() {
        Crew crew = shortHanded.peekFirst();
        return crew == null ? null : crew.take();
    }

    /** A queue of work with one owning thread. Work starts in the order given and must not throw. */
    public final class Crew implements Executor {
        private final Deque<Runnable> queue = new ArrayDeque<>();
        private final Thread owner = Thread.currentThread();
        private boolean ownerWaits;
        private boolean dismissed;

        private Crew() {}

        @Override
        public void execute(Runnable work) {
            synchronized (ThreadBudget.this) {
                if (queue.isEmpty()) {
                    shortHanded.addLast(this);
                }
                queue.addLast(work);
                // A waiting owner whose seat is still free takes it back, which saves starting a helper.
                if (ownerWaits && freeSeats > 0) {
                    wakeOwner();
                } else {
                    recruit();
                }
            }
        }

        /** Lets the owner go on, once the queue is empty. */
        public void dismiss() {
            synchronized (ThreadBudget.this) {
                dismissed = true;
                if (ownerWaits) {
                    wakeOwner();
                }
            }
        }

        /** Called by the owner. */
        public void workUntilDismissed() {
            boolean interrupted = false;
            while (true) {
                Runnable work;
                synchronized (ThreadBudget.this) {
                    work = ownerWaits ? null : take();
                    if (work == null && !ownerWaits) {
                        if (dismissed) {
                            break;
                        }
                        ownerWaits = true;
                        freeSeats = freeSeats + 1;
                    }
                    recruit();
                }
                if (work == null) {
                    LockSupport.park(this);
                    interrupted |= Thread.interrupted();
                } else {
                    work.run();
                }
            }
            if (interrupted) {
                owner.interrupt();
            }
        }

        private void wakeOwner() {
            synchronized (ThreadBudget.this) {
                ownerWaits = false;
                freeSeats = freeSeats - 1;
            }
            LockSupport.unpark(owner);
        }

        private @Nullable Runnable take() {
            Runnable work = queue.pollFirst();
            if (work != null && queue.isEmpty()) {
                shortHanded.remove(this);
            }
            return work;
        }
    }
}
