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

    private static final class Seat {
        final int worker;
        /** The task that it runs, or the rest of one that it paused within a grain. */
        @Nullable
        Task task;

        boolean wanted;
        boolean retiring;
        long since;

        @Nullable
        Seat twin;

        Seat(int worker) {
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
    private final Map<Integer, Seat> seats = new HashMap<>();
    /** The one that stopped last comes first, so that it goes on with the rest of its own task. */
    private final Deque<Seat> idle = new ArrayDeque<>();

    private final Set<Seat> paused = new LinkedHashSet<>();
    private final Set<Seat> running = new LinkedHashSet<>();
    /** Those that run a task which could be split, and have not been asked to pause. */
    private final Set<Seat> splittable = new LinkedHashSet<>();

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
            occupy(idle.removeFirst(), start.running());
        }
    }

    void add(int worker) {
        Seat seat = new Seat(worker);
        if (seats.putIfAbsent(worker, seat) == null) {
            idle.addLast(seat);
            recorder.joined(worker);
        }
    }

    /** Returns the task that is lost with the worker, if it cannot be run again. */
    @Nullable
    Task remove(int worker) {
        Seat seat = seats.remove(worker);
        if (seat == null) {
            return null;
        }
        recorder.left(worker);
        if (idle.remove(seat)) {
            return null;
        }
        Task task = requireNonNull(seat.task);
        boolean needed = seat.wanted && seat.twin == null;
        vacate(seat);
        if (needed && reruns) {
            backlog.putBack(task);
            recorder.lost(task);
        }
        return needed && !reruns ? task : null;
    }

    void retire(int worker) {
        Seat seat = seats.get(worker);
        if (seat != null && running.contains(seat)) {
            seat.retiring = true;
            orders.give(worker, new Worker.Pause());
        } else {
            remove(worker);
            released.accept(worker);
        }
    }

    List<Integer> idleWorkers() {
        return idle.stream().map(seat -> seat.worker).toList();
    }

    boolean isWanted(int worker) {
        Seat seat = seats.get(worker);
        return seat != null && seat.wanted;
    }

    /** Returns whether the report counts. */
    boolean stopped(int worker, Report report) {
        Seat seat = seats.get(worker);
        if (seat == null || !running.contains(seat)) {
            return false;
        }
        boolean wanted = seat.wanted;
        recorder.stopped(worker, wanted ? report : null);
        Task rest =
                wanted && report.failure() == null ? requireNonNull(seat.task).restFrom(report.until()) : null;
        if (seat.twin != null) {
            cancel(seat.twin);
        }
        vacate(seat);
        if (wanted) {
            spentNanos += now - seat.since;
            finishedIterations += report.until() - report.from();
        }
        if (rest != null && rest.from() % grain != 0) {
            seat.task = rest;
            paused.add(seat);
        } else {
            idle.addFirst(seat);
            if (rest != null) {
                putBack(rest);
            }
            if (seat.retiring) {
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
        for (Seat seat : paused.isEmpty() ? List.<Seat>of() : List.copyOf(paused)) {
            Task rest = requireNonNull(seat.task);
            if (rest.from() < limit) {
                paused.remove(seat);
                run(seat, rest);
            }
        }
        for (Iterator<Seat> free = idle.iterator(); free.hasNext() && backlog.position() < limit; ) {
            Seat seat = free.next();
            Task task = backlog.take(seat.worker, limit);
            if (task != null) {
                free.remove();
                run(seat, task);
            }
        }
        if (!idle.isEmpty() && isOutOfTasks()) {
            for (Seat seat : splittable) {
                orders.give(seat.worker, new Worker.Pause());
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
        for (Seat seat : List.copyOf(running)) {
            Task task = requireNonNull(seat.task);
            boolean overdue = now - seat.since > OVERDUE_FACTOR * usualNanos;
            if (overdue && seat.wanted && seat.twin == null && task.from() < limit && !idle.isEmpty()) {
                Seat twin = idle.removeFirst();
                twin.twin = seat;
                seat.twin = twin;
                run(twin, task);
            }
        }
    }

    void cancelFrom(long limit) {
        for (Seat seat : running) {
            if (seat.wanted && requireNonNull(seat.task).from() >= limit) {
                cancel(seat);
            }
        }
    }

    /** A run that is not wanted is waited for too, unless it can do no harm. */
    boolean hasWorkBefore(long limit) {
        boolean found = (reruns ? wantedRuns > 0 : !running.isEmpty()) || backlog.position() < limit;
        for (Seat seat : paused) {
            found |= requireNonNull(seat.task).from() < limit;
        }
        return found;
    }

    private void run(Seat seat, Task task) {
        occupy(seat, task);
        recorder.started(seat.worker, task, seat.twin != null);
        orders.give(seat.worker, new Worker.Run(task));
    }

    private void occupy(Seat seat, Task task) {
        seat.task = task;
        seat.wanted = true;
        seat.since = now;
        wantedRuns++;
        running.add(seat);
        if (rebalances && task.size() > 2 * grain) {
            splittable.add(seat);
        }
    }

    private void cancel(Seat seat) {
        disown(seat);
        orders.give(seat.worker, new Worker.Cancel());
    }

    private void vacate(Seat seat) {
        disown(seat);
        seat.task = null;
        running.remove(seat);
        paused.remove(seat);
    }

    private void disown(Seat seat) {
        wantedRuns -= seat.wanted ? 1 : 0;
        seat.wanted = false;
        splittable.remove(seat);
        if (seat.twin != null) {
            seat.twin.twin = null;
            seat.twin = null;
        }
    }
}
