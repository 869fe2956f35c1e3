package dev.weft.loop;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Report;
import dev.weft.loop.result.TaskRunner;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One worker's place in a loop: it opens the worker's runner, tells it when to pause, and replaces it once it is spoilt. */
public final class WorkerSlot implements AutoCloseable {
    /** When a task reports, other than at its end. */
    public enum Reporting {
        /** If it has much to report. */
        WHEN_FULL,
        /** Also several times a second. */
        OFTEN,
        /** As often, and only at points from which another runner could go on. */
        FOR_RERUNS
    }

    /** A task that has not yet run this long is likely to end sooner than it could be shared. */
    private static final long LEAST_RUN_NANOS = 1_000_000;

    private final Function<Cancellation, TaskRunner> opener;
    private final Cancellation parent;
    private final Reporting reporting;
    private final LongSupplier clock;
    private volatile Cancellation cancellation;
    private volatile boolean pauseRequested;
    private @Nullable TaskRunner runner;
    private @Nullable Cancellation openedWith;

    public WorkerSlot(
            Function<Cancellation, TaskRunner> opener, Cancellation parent, Reporting reporting, LongSupplier clock) {
        this.opener = opener;
        this.parent = parent;
        this.reporting = reporting;
        this.clock = clock;
        this.cancellation = parent.child();
    }

    /** For a worker in the job's own JVM. */
    public static WorkerSlot local(LoopJob job, int worker, Cancellation parent) {
        Ledger ledger = job.ledger();
        if (ledger != Ledger.NONE) {
            return new WorkerSlot(
                    own -> ledger.recording(open(job, worker, own)), parent, Reporting.FOR_RERUNS, System::nanoTime);
        }
        return new WorkerSlot(
                own -> open(job, worker, own),
                parent,
                job.isWatched() ? Reporting.OFTEN : Reporting.WHEN_FULL,
                System::nanoTime);
    }

    private static TaskRunner open(LoopJob job, int worker, Cancellation cancellation) {
        TaskRunner runner = job.openRunner(worker, cancellation);
        LoopProfile profile = job.profile();
        return profile == null ? runner : profile.recording(worker, runner);
    }

    /** Called between tasks: what was asked of the last one does not hold for the next. */
    public void reset() {
        pauseRequested = false;
        if (cancellation.isCancelled()) {
            cancellation = parent.child();
        }
    }

    public void requestPause() {
        pauseRequested = true;
    }

    public void cancel() {
        cancellation.cancel();
    }

    /** Never throws. The task also pauses if {@code alsoPauses} holds when it asks. */
    public Report run(Task task, Consumer<Report> interims, BooleanSupplier alsoPauses) {
        long started = clock.getAsLong();
        TaskRunner.Listener listener = new TaskRunner.Listener() {
            @Override
            public void interim(Report report) {
                interims.accept(report);
            }

            @Override
            public boolean wantsPause() {
                return isPauseDue(started) || alsoPauses.getAsBoolean();
            }

            @Override
            public boolean mayRerun() {
                return reporting == Reporting.FOR_RERUNS;
            }
        };
        Report report;
        try {
            report = runner().run(task, listener);
        } catch (RuntimeException | Error e) {
            // Even opening the runner can run out of memory, and the loop must hear of it.
            report = Report.failed(task.from(), e);
        }
        if (report.failure() != null) {
            openedWith = null;
        }
        return report;
    }

    private boolean isPauseDue(long started) {
        if (pauseRequested) {
            return clock.getAsLong() - started >= LEAST_RUN_NANOS;
        }
        return reporting != Reporting.WHEN_FULL && clock.getAsLong() - started >= LoopWatcher.REPORT_NANOS;
    }

    private TaskRunner runner() {
        Cancellation current = cancellation;
        if (runner == null || openedWith != current) {
            close();
            openedWith = current;
            runner = opener.apply(current);
        }
        return runner;
    }

    /** Called while no task is running. */
    @Override
    public void close() {
        TaskRunner open = runner;
        runner = null;
        if (open != null) {
            open.close();
        }
    }
}
