package dev.weft.testkit;

import dev.weft.runtime.Figures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What happened in one run of a {@link Simulation}. All times are virtual, and count from the loop's start. */
public final class SimulationResult {
    /** Why a loop ended early: what the body threw, or a {@link WorkerLostException}. */
    public record Failure(long iteration, Throwable cause) {}

    private final long makespanNanos;
    private final long idealNanos;
    private final List<SimulatedMachine> machines;
    private final List<TaskSpan> timeline;
    private final ObservedWorkers observed;
    private final Tally tally;
    private final @Nullable Failure failure;

    SimulationResult(
            long makespanNanos,
            long idealNanos,
            List<SimulatedMachine> machines,
            List<TaskSpan> timeline,
            ObservedWorkers observed,
            Tally tally,
            @Nullable Failure failure) {
        this.makespanNanos = makespanNanos;
        this.idealNanos = idealNanos;
        this.machines = machines;
        this.timeline = timeline;
        this.observed = observed;
        this.tally = tally;
        this.failure = failure;
    }

    /** When the last result was merged, or the loop failed. */
    public Duration makespan() {
        return Duration.ofNanos(makespanNanos);
    }

    /** The total cost shared evenly by the first workers, all healthy; or the costliest iteration, if that is longer. */
    public Duration idealMakespan() {
        return Duration.ofNanos(idealNanos);
    }

    /** The share, from 0 to 1, of the time from each worker's start to its death that went into merged tasks. */
    public double utilisation() {
        double useful = 0;
        for (TaskSpan span : timeline) {
            useful += span.merged() ? span.endNanos() - span.startNanos() : 0;
        }
        double available = 0;
        for (SimulatedMachine machine : machines) {
            available += Math.max(0, Math.min(makespanNanos, machine.diesAt()) - machine.joinsAt());
        }
        return available == 0 ? 0 : useful / available;
    }

    /** How many tasks were handed out, including reruns, duplicates, and the rest of each task that reported early. */
    public long tasks() {
        return observed.handedOut(TaskSpan.Attempt.FIRST) + reruns() + duplicates();
    }

    /** How many tasks were handed out again because their worker was lost. */
    public long reruns() {
        return observed.handedOut(TaskSpan.Attempt.RERUN);
    }

    /** How many tasks were given to a second worker because the first was overdue. */
    public long duplicates() {
        return observed.handedOut(TaskSpan.Attempt.DUPLICATE);
    }

    /** How often a worker was declared lost, rightly or not. */
    public int losses() {
        return observed.losses();
    }

    /** How often a worker joined or rejoined after the start. */
    public int joins() {
        return observed.lateJoins();
    }

    /** The first failure in iteration order, if the loop failed. */
    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** How often each iteration's result was merged: once, unless the loop failed. */
    public int[] mergeCounts() {
        return tally.mergeCounts();
    }

    /** The body's value for each iteration, or NaN where none was merged. Empty if the loop has no body. */
    public double[] values() {
        return tally.values();
    }

    /** Present if the loop is a {@link Simulation#sum} that did not fail. */
    public OptionalDouble sum() {
        return failure == null ? tally.sum() : OptionalDouble.empty();
    }

    /** Every task that a worker started, by worker and then by time. */
    public List<TaskSpan> timeline() {
        return timeline;
    }

    @Override
    public String toString() {
        return Figures.format(
                "makespan %s (ideal %s), utilisation %.1f%%, %d tasks, %d reruns, %d duplicates, %d losses, %d joins%s",
                makespan(),
                idealMakespan(),
                100 * utilisation(),
                tasks(),
                reruns(),
                duplicates(),
                losses(),
                joins(),
                failure == null ? "" : ", failed at iteration " + failure.iteration() + ": " + failure.cause());
    }
}
