package dev.weft.runtime.threads;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Daemon threads that are started as needed and reused. Once it is closed, none of them is alive. */
public final class ComputeThreads implements Executor, ThreadFactory, AutoCloseable {
    private final String name;
    private final long stackBytes;
    private final ExecutorService pool = Executors.newCachedThreadPool(this);
    private final List<Thread> started = new ArrayList<>();

    /** @param stackBytes 0 for the JVM's default */
    public ComputeThreads(String name, long stackBytes) {
        this.name = name;
        this.stackBytes = stackBytes;
    }

    @Override
    public synchronized Thread newThread(Runnable work) {
        started.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new ComputeThread(work, name, stackBytes);
        started.add(thread);
        return thread;
    }

    @Override
    public void execute(Runnable work) {
        pool.execute(work);
    }

    @Override
    public void close() {
        pool.shutdown();
        List<Thread> threads;
        synchronized (this) {
            threads = List.copyOf(started);
        }
        awaitEnd(threads, Long.MAX_VALUE);
    }

    /** Waits for all but the calling thread, unless that is interrupted or the time runs out. */
    public static void awaitEnd(Collection<Thread> threads, long mostNanos) {
        long began = System.nanoTime();
        try {
            for (Thread thread : threads) {
                if (!thread.equals(Thread.currentThread())) {
                    TimeUnit.NANOSECONDS.timedJoin(thread, mostNanos - (System.nanoTime() - began));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
