package dev.weft.loop.profile;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the time of a loop went, over entries that follow one another: its phases, and each worker's tasks. Every backend
 * records here. Any thread may call.
 */
public final class LoopProfile {
    /** They follow one another, so they add up to the loop's time. */
    public enum Phase {
        /** The dependency check at entry, and the plan. */
        PLANNING("planning"),
        /** Cutting inputs into slices, and packing them for other JVMs. */
        PARTITIONING("partitioning"),
        /** Until the first task starts. */
        SET_UP("worker set-up"),
        /** Until the last task ends. */
        EXECUTION("execution"),
        /** What is left to merge then. */
        MERGE("merge");

        public final String label;

        Phase(String label) {
            this.label = label;
        }
    }

    /**
     * The sums over all entries. The times count on the profile's clock.
     *
     * @param workers by number
     * @param mergingNanos the time in merge rules, most of which passes during the execution
     */
    public record Totals(
            long entries,
            long iterations,
            long startNanos,
            long endNanos,
            Map<Phase, Long> phases,
            long mergingNanos,
            List<WorkerTally> workers) {
        public long nanos(Phase phase) {
            return phases.getOrDefault(phase, 0L);
        }

        public long nanos() {
            long sum = 0;
            for (long nanos : phases.values()) {
                sum += nanos;
            }
            return sum;
        }

        public long idleNanos(WorkerTally worker) {
            return Math.max(0, nanos(Phase.EXECUTION) - worker.busyNanos);
        }
    }

    private static final class WorkerState {
        final WorkerTally tally = new WorkerTally();

        @Nullable
        Task task;

        Timeline.Attempt attempt = Timeline.Attempt.FIRST;
        long since;

        /** The entry in which it last had a task, and the iterations at which that one stopped and ends. */
        long entry;

        long stoppedAt;
        long until;
    }

    private final LongSupplier clock;
    private final @Nullable Timeline timeline;
    private final long[] phaseNanos = new long[Phase.values().length];
    private final List<WorkerState> states = new ArrayList<>();
    private long entries;
    private long iterations;
    private long mergingNanos;
    private long firstStart;
    private long entryStart;
    private long lastStop;

    /** Null between entries. */
    private @Nullable Phase phase;

    private long phaseStart;

    /** @param timeline also gets each task. It may be read between entries */
    public LoopProfile(LongSupplier clock, @Nullable Timeline timeline) {
        this.clock = clock;
        this.timeline = timeline;
    }

    /** Starts an entry, with its planning. */
    public synchronized void begin(long count) {
        entryStart = clock.getAsLong();
        firstStart = entries++ == 0 ? entryStart : firstStart;
        iterations += count;
        phase = Phase.PLANNING;
        phaseStart = entryStart;
    }

    /** For the phases before the first task, in any order. Tasks bring about the others. */
    public synchronized void turnTo(Phase next) {
        if (phase != null && phase != Phase.EXECUTION) {
            pass(next, clock.getAsLong());
        }
    }

    private void pass(@Nullable Phase next, long now) {
        phaseNanos[requireNonNull(phase).ordinal()] += now - phaseStart;
        phase = next;
        phaseStart = now;
    }

    /** Lists a worker, even if it never gets a task. */
    public synchronized void joined(int worker, @Nullable String place) {
        stateOf(worker).tally.place = place;
    }

    private WorkerState stateOf(int worker) {
        while (states.size() <= worker) {
            states.add(new WorkerState());
        }
        return states.get(worker);
    }

    public synchronized void started(int worker, Task task, Timeline.Attempt attempt) {
        if (phase == null) {
            return;
        }
        WorkerState state = stateOf(worker);
        state.since = clock.getAsLong();
        state.task = task;
        state.attempt = attempt;
        if (phase != Phase.EXECUTION) {
            pass(Phase.EXECUTION, state.since);
        }
        if (state.entry != entries) {
            state.entry = entries;
            state.until = -1;
            state.tally.lateNanos += state.since - phaseStart;
        }
    }

    /** @param report null if what the worker did is not used */
    public synchronized void stopped(int worker, @Nullable Report report) {
        WorkerState state = stateOf(worker);
        Task task = state.task;
        if (task == null) {
            return;
        }
        lastStop = clock.getAsLong();
        long until = report == null ? task.until() : report.until();
        boolean goesOn = task.from() == state.stoppedAt && task.until() == state.until;
        Timeline.Bar bar = new Timeline.Bar(
                state.since,
                lastStop,
                lastStop - state.since,
                task.from(),
                until - task.from(),
                goesOn ? 0 : 1,
                state.attempt,
                fateOf(report));
        state.task = null;
        state.stoppedAt = until;
        state.until = task.until();
        state.tally.add(bar);
        if (timeline != null) {
            timeline.add(worker, bar);
        }
    }

    private static Timeline.Fate fateOf(@Nullable Report report) {
        if (report == null) {
            return Timeline.Fate.UNUSED;
        }
        Failure failure = report.failure();
        return failure == null
                ? Timeline.Fate.MERGED
                : failure.cause() instanceof Cancellation.Cancelled ? Timeline.Fate.UNUSED : Timeline.Fate.FAILED;
    }

    /** Records the tasks of a worker in this JVM, from when each has a thread. */
    public TaskRunner recording(int worker, TaskRunner runner) {
        return runner.wrappedBy((task, listener) -> {
            started(worker, task, Timeline.Attempt.FIRST);
            Report report = runner.run(task, listener);
            stopped(worker, report);
            return report;
        });
    }

    /** The merge rule, with its time counted. */
    public Merge timing(Merge merge) {
        return part -> {
            long started = clock.getAsLong();
            Failure failure = merge.accept(part);
            merged(clock.getAsLong() - started);
            return failure;
        };
    }

    private synchronized void merged(long nanos) {
        mergingNanos += nanos;
    }

    /** Ends the entry, if there is one, and returns its time. Tasks that still run are not used. */
    public synchronized long end() {
        if (phase == null) {
            return 0;
        }
        if (phase == Phase.EXECUTION) {
            for (int worker = 0; worker < states.size(); worker++) {
                stopped(worker, null);
            }
            pass(Phase.MERGE, lastStop);
        }
        pass(null, clock.getAsLong());
        return phaseStart - entryStart;
    }

    /** Takes in entries that were recorded apart, after its own. */
    public synchronized void add(Totals later) {
        firstStart = entries == 0 ? later.startNanos : firstStart;
        phaseStart = later.endNanos;
        entries += later.entries;
        iterations += later.iterations;
        mergingNanos += later.mergingNanos;
        for (Phase each : Phase.values()) {
            phaseNanos[each.ordinal()] += later.nanos(each);
        }
        for (int worker = 0; worker < later.workers.size(); worker++) {
            stateOf(worker).tally.add(later.workers.get(worker));
        }
    }

    /** To be asked between entries. */
    public synchronized Totals totals() {
        Map<Phase, Long> phases = new LinkedHashMap<>();
        for (Phase each : Phase.values()) {
            phases.put(each, phaseNanos[each.ordinal()]);
        }
        List<WorkerTally> workers = new ArrayList<>();
        for (WorkerState state : states) {
            workers.add(state.tally);
        }
        return new Totals(entries, iterations, firstStart, phaseStart, phases, mergingNanos, workers);
    }
}
