package dev.weft;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Admits an engine's jobs: so many run, so many more wait in order, and the rest are refused. It also counts them. */
final class JobQueue {
    private final int mostRunning;
    private final int mostQueued;
    private final Set<Job<?>> running = new HashSet<>();
    private final Set<Job<?>> queued = new LinkedHashSet<>();
    private boolean closed;
    private long succeeded;
    private long failed;
    private long cancelled;
    private long rejected;
    private long iterations;
    private long jobNanos;

    JobQueue(int mostRunning, int mostQueued) {
        this.mostRunning = mostRunning;
        this.mostQueued = mostQueued;
    }

    synchronized <J extends Job<?>> J add(J job) {
        if (closed) {
            throw new RejectedExecutionException("the engine is closed");
        }
        if (running.size() == mostRunning && queued.size() == mostQueued) {
            rejected++;
            throw new RejectedExecutionException(mostRunning + " jobs are running and " + mostQueued
                    + " are queued; try again later, or raise max-queued-jobs");
        }
        queued.add(job);
        job.admitted();
        startNext();
        return job;
    }

    private void startNext() {
        if (!closed && running.size() < mostRunning && !queued.isEmpty()) {
            Job<?> next = queued.iterator().next();
            queued.remove(next);
            running.add(next);
            next.start();
        }
    }

    /** Returns whether that was the last. */
    synchronized boolean ended(Job<?> job, @Nullable Throwable failure, long nanos) {
        queued.remove(job);
        running.remove(job);
        if (failure == null) {
            succeeded++;
        } else if (failure instanceof CancellationException) {
            cancelled++;
        } else {
            failed++;
        }
        iterations += job.progress().done();
        jobNanos += nanos;
        startNext();
        return running.isEmpty();
    }

    /** Refuses all further jobs, and returns those that have not ended. */
    synchronized List<Job<?>> close() {
        closed = true;
        List<Job<?>> unfinished = new ArrayList<>(queued);
        unfinished.addAll(running);
        return unfinished;
    }

    synchronized Stats stats() {
        return new Stats(
                running.size(),
                queued.size(),
                succeeded,
                failed,
                cancelled,
                rejected,
                iterations,
                Duration.ofNanos(jobNanos));
    }
}
