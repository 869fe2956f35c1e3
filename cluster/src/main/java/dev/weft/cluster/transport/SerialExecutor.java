package dev.weft.cluster.transport;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs work in order, one piece at a time, on borrowed threads. Once those are shut down, it drops new work. */
final class SerialExecutor implements Executor {
    private final Executor threads;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean active;

    SerialExecutor(Executor threads) {
        this.threads = threads;
    }

    @Override
    public synchronized void execute(Runnable work) {
        waiting.add(work);
        if (!active) {
            start();
        }
    }

    private synchronized void start() {
        active = true;
        try {
            threads.execute(this::drain);
        } catch (RejectedExecutionException closed) {
            waiting.clear();
        }
    }

    private void drain() {
        boolean drained = false;
        try {
            for (Runnable work = next(); work != null; work = next()) {
                work.run();
            }
            drained = true;
        } finally {
            if (!drained) {
                start();
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        active = !waiting.isEmpty();
        return waiting.poll();
    }
}
