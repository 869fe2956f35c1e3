package dev.weft.actors;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which worker of a loop has which task.
 *
 * <p>Each iteration that is not finished is in exactly one place: the backlog, or one <em>wanted</em> task. Two workers
 * may run that task at once; the first to report wins, and the other's run is unwanted from then on.
 */
final class Assignments {
    interface Orders {
        void give(int worker, Worker.Command command);
    }

    /** A task is overdue after this many of the intervals at which it should report, and of the usual time for a grain. */
    private static final int OVERDUE_FACTOR = 4;

    private static final class WorkerState {
        final int worker;
        /** The task that it runs, or the rest of one that it paused within a grain. */
        @Nullable
        Task task;

        boolean wanted;
        boolean retiring;
        long since;

        @Nullable
        WorkerState twin;

        WorkerState(int worker) {
            this.worker = worker;
        }
    }

    private final Backlog backlog;
    private final long grain;
    private final boolean reruns;
    private final boolean rebalances;
    private final Orders orders;
    private final IntConsumer released;
    private final TaskEventRecorder recorder;
    private final Map<Integer, WorkerState> workers = new HashMap<>();
    /** The one that stopped last comes first, so that it goes on with the rest of its own task. */
    private final Deque<WorkerState> idle = new ArrayDeque<>();

    private final Set<WorkerState> paused = new LinkedHashSet<>();
    private final Set<WorkerState> running = new LinkedHashSet<>();
    /** Those that run a task which could be split, and have not been asked to pause. */
    private final Set<WorkerState> splittable = new LinkedHashSet<>();

    private int wantedRuns;
    private long now;
    private long spentNanos;
    private long finishedIterations;

    Assignments(Coordinator.Start start, Orders orders, IntConsumer released, TaskEventRecorder recorder) {
        this.recorder = recorder;
        this.released = released;
        this.backlog = start.job().ledger().leaveOut(start.backlog());
        this.grain = start.job().grain();
        this.reruns = start.reruns();
        this.rebalances = start.schedule().rebalances();
        this.orders = orders;
        for (int worker = 0; worker < start.workers(); worker++) {
            add(worker);
        }
        if (start.running() != null) {
            assign(idle.removeFirst(), start.running());
        }
    }

    void add(int worker) {
        WorkerState state = new WorkerState(worker);
        if (workers.putIfAbsent(worker, state) == null) {
            idle.addLast(state);
            recorder.joined(worker);
        }
    }

    /** Returns the task that is lost with the worker, if it cannot be run again. */
    @Nullable
    Task remove(int worker) {
        WorkerState state = workers.remove(worker);
        if (state == null) {
            return null;
        }
        recorder.left(worker);
        if (idle.remove(state)) {
            return null;
        }
        Task task = requireNonNull(state.task);
        boolean needed = state.wanted && state.twin == null;
        clearTask(state);
        if (needed && reruns) {
            backlog.putBack(task);
            recorder.lost(task);
        }
        return needed && !reruns ? task : null;
    }

    void retire(int worker) {
        WorkerState state = workers.get(worker);
        if (state != null && running.contains(state)) {
            state.retiring = true;
            orders.give(worker, new Worker.Pause());
        } else {
            remove(worker);
            released.accept(worker);
        }
    }

    List<Integer> idleWorkers() {
        return idle.stream().map(state -> state.worker).toList();
    }

    boolean isWanted(int worker) {
        WorkerState state = workers.get(worker);
        return state != null && state.wanted;
    }

    /** Returns whether the report counts. */
    boolean stopped(int worker, Report report) {
        WorkerState state = workers.get(worker);
        if (state == null || !running.contains(state)) {
            return false;
        }
        boolean wanted = state.wanted;
        recorder.stopped(worker, wanted ? report : null);
        Task rest =
                wanted && report.failure() == null ? requireNonNull(state.task).restFrom(report.until()) : null;
        if (state.twin != null) {
            cancel(state.twin);
        }
        clearTask(state);
        if (wanted) {
            spentNanos += now - state.since;
            finishedIterations += report.until() - report.from();
        }
        if (rest != null && rest.from() % grain != 0) {
            state.task = rest;
            paused.add(state);
        } else {
            idle.addFirst(state);
            if (rest != null) {
                putBack(rest);
            }
            if (state.retiring) {
                retire(worker);
            }
        }
        return wanted;
    }

    private void putBack(Task rest) {
        long grains = (rest.size() - 1) / grain + 1;
        long pieces = isOutOfTasks() ? Math.min(grains, idle.size()) : 1;
        long from = rest.from();
        for (long left = pieces; left > 1; left--) {
            long taken = grains / left;
            backlog.putBack(new Task(from, from + taken * grain));
            from += taken * grain;
            grains -= taken;
        }
        backlog.putBack(new Task(from, rest.until()));
    }

    private boolean isOutOfTasks() {
        return rebalances && backlog.position() == Long.MAX_VALUE;
    }

    /** Starts all that may start before the limit. */
    void fill(long limit) {
        for (WorkerState state : paused.isEmpty() ? List.<WorkerState>of() : List.copyOf(paused)) {
            Task rest = requireNonNull(state.task);
            if (rest.from() < limit) {
                paused.remove(state);
                run(state, rest);
            }
        }
        for (Iterator<WorkerState> free = idle.iterator(); free.hasNext() && backlog.position() < limit; ) {
            WorkerState state = free.next();
            Task task = backlog.take(state.worker, limit);
            if (task != null) {
                free.remove();
                run(state, task);
            }
        }
        if (!idle.isEmpty() && isOutOfTasks()) {
            for (WorkerState state : splittable) {
                orders.give(state.worker, new Worker.Pause());
            }
            splittable.clear();
        }
    }

    /** Has idle workers duplicate the tasks that are overdue. */
    void tick(long nanos, long limit) {
        now = nanos;
        if (!reruns || idle.isEmpty() || finishedIterations == 0) {
            return;
        }
        double usualNanos = Math.max(LoopWatcher.REPORT_NANOS, (double) spentNanos / finishedIterations * grain);
        for (WorkerState state : List.copyOf(running)) {
            Task task = requireNonNull(state.task);
            boolean overdue = now - state.since > OVERDUE_FACTOR * usualNanos;
            if (overdue && state.wanted && state.twin == null && task.from() < limit && !idle.isEmpty()) {
                WorkerState twin = idle.removeFirst();
                twin.twin = state;
                state.twin = twin;
                run(twin, task);
            }
        }
    }

    void cancelFrom(long limit) {
        for (WorkerState state : running) {
            if (state.wanted && requireNonNull(state.task).from() >= limit) {
                cancel(state);
            }
        }
    }

    /** A run that is not wanted is waited for too, unless it can do no harm. */
    boolean hasWorkBefore(long limit) {
        boolean found = (reruns ? wantedRuns > 0 : !running.isEmpty()) || backlog.position() < limit;
        for (WorkerState state : paused) {
            found |= requireNonNull(state.task).from() < limit;
        }
        return found;
    }

    private void run(WorkerState state, Task task) {
        assign(state, task);
        recorder.started(state.worker, task, state.twin != null);
        orders.give(state.worker, new Worker.Run(task));
    }

    private void assign(WorkerState state, Task task) {
        state.task = task;
        state.wanted = true;
        state.since = now;
        wantedRuns++;
        running.add(state);
        if (rebalances && task.size() > 2 * grain) {
            splittable.add(state);
        }
    }

    private void cancel(WorkerState state) {
        disown(state);
        orders.give(state.worker, new Worker.Cancel());
    }

    private void clearTask(WorkerState state) {
        disown(state);
        state.task = null;
        running.remove(state);
        paused.remove(state);
    }

    private void disown(WorkerState state) {
        wantedRuns -= state.wanted ? 1 : 0;
        state.wanted = false;
        splittable.remove(state);
        if (state.twin != null) {
            state.twin.twin = null;
            state.twin = null;
        }
    }
}
