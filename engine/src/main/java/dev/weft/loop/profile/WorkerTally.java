package dev.weft.loop.profile;

import org.jspecify.annotations.Nullable;

/** What one worker of a loop has done. */
public final class WorkerTally {
    /** Its node or executor. Null in the loop's own JVM. */
    public @Nullable String place;

    /** A task that pauses to report and goes on counts once. */
    public long tasks;

    /** Those that were merged. */
    public long iterations;

    public long busyNanos;
    public long longestTaskNanos;

    /** How long after the first worker it got its first task. */
    public long lateNanos;

    public long reruns;
    public long duplicates;

    /** The time so far of its latest task. */
    private long taskNanos;

    public void add(Timeline.Bar bar) {
        tasks += bar.tasks();
        iterations += bar.fate() == Timeline.Fate.UNUSED ? 0 : bar.iterations();
        busyNanos += bar.busyNanos();
        taskNanos = bar.busyNanos() + (bar.tasks() == 0 ? taskNanos : 0);
        longestTaskNanos = Math.max(longestTaskNanos, taskNanos);
        reruns += bar.attempt() == Timeline.Attempt.RERUN ? 1 : 0;
        duplicates += bar.attempt() == Timeline.Attempt.DUPLICATE ? 1 : 0;
    }

    public void add(WorkerTally other) {
        place = other.place != null ? other.place : place;
        tasks += other.tasks;
        iterations += other.iterations;
        busyNanos += other.busyNanos;
        longestTaskNanos = Math.max(longestTaskNanos, other.longestTaskNanos);
        lateNanos += other.lateNanos;
        reruns += other.reruns;
        duplicates += other.duplicates;
    }
}
