package dev.weft;

import dev.weft.loop.Failure;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Part;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.Sequencer;
import dev.weft.loop.Station;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Crew;
import dev.weft.runtime.ThreadBudget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A Java loop that is expected to take a few milliseconds, a good part of which starting its actors and passing their
 * messages would take. Its threads take small tasks in order and merge for themselves, with the same results.
 */
final class BriefRun {
    private static final int LEAST_TASKS_PER_WORKER = 16;

    /** The last tasks are so short that waiting for them costs less than sleeping and being woken. */
    private static final long SPIN_NANOS = 100_000;

    private final LoopJob job;
    private final Schedule schedule;
    private final Cancellation cancellation;
    private final Sequencer sequencer = new Sequencer(0);
    private final Map<Station, Task> running = new HashMap<>();
    private volatile int atWork;
    private long next;
    private long limit;
    private @Nullable Failure failure;
    private boolean mergeFailed;

    private BriefRun(LoopJob job, Schedule schedule, Cancellation cancellation) {
        this.job = job;
        this.schedule = schedule;
        this.cancellation = cancellation;
        this.limit = job.iterations();
    }

    /** Its loops have no ledger, and of their schedules only the workers and the least task size count. */
    static LoopBackend on(ThreadBudget budget) {
        return (job, schedule, cancellation) -> new BriefRun(job, schedule, cancellation).run(budget.newCrew());
    }

    private @Nullable Failure run(Crew crew) {
        AtomicInteger helpers = new AtomicInteger(schedule.workers() - 1);
        for (int i = 1; i < schedule.workers(); i++) {
            int worker = i;
            crew.execute(() -> {
                work(worker);
                if (helpers.decrementAndGet() == 0) {
                    crew.dismiss();
                }
            });
        }
        work(0);
        long since = System.nanoTime();
        while (atWork > 0 && System.nanoTime() - since < SPIN_NANOS) {
            Thread.onSpinWait();
        }
        crew.workUntilDismissed();
        return failure;
    }

    private void work(int worker) {
        count(1);
        try (Station station = Station.local(job, worker, cancellation)) {
            Task task = take(station);
            while (task != null) {
                Report report = station.run(task, this::add, () -> false);
                add(report);
                task = report.failure() == null ? task.restFrom(report.until()) : null;
                task = task != null ? task : take(station);
            }
        } finally {
            count(-1);
        }
    }

    private synchronized void count(int change) {
        atWork = atWork + change;
    }

    private synchronized @Nullable Task take(Station station) {
        if (next >= limit) {
            running.remove(station);
            return null;
        }
        long share = Math.min(job.iterations() / LEAST_TASKS_PER_WORKER, (limit - next) / 2) / schedule.workers();
        long grains = (Math.max(share, schedule.taskSize()) - 1) / job.grain() + 1;
        Task task = new Task(next, Math.min(job.iterations(), next + grains * job.grain()));
        next = task.until();
        running.put(station, task);
        return task;
    }

    private synchronized void add(Report report) {
        job.advanced(report.until() - report.from());
        fail(report.failure());
        sequencer.add(report, this::merge);
    }

    private void merge(Report report) {
        for (Part part : mergeFailed ? List.<Part>of() : report.parts()) {
            Failure found = job.merges().get(part.output()).acceptGuarded(part, report.from());
            mergeFailed |= found != null;
            fail(found);
        }
    }

    /** Earlier iterations go on, since one of them may fail too. */
    private void fail(@Nullable Failure found) {
        if (found != null) {
            failure = Failure.first(failure, found);
            limit = Math.min(limit, found.iteration());
            running.forEach((station, task) -> {
                if (task.from() > limit) {
                    station.cancel();
                }
            });
        }
    }
}
