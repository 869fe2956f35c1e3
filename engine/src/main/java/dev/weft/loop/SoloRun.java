package dev.weft.loop;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The start of a loop, or all of it, run by the calling thread alone, which merges as it goes. */
public final class SoloRun implements AutoCloseable {
    private final LoopJob job;
    private final WorkerSlot workerSlot;
    private long frontier;
    private @Nullable Failure failure;

    public SoloRun(LoopJob job, Cancellation parent) {
        this.job = job;
        this.workerSlot = WorkerSlot.local(job, 0, parent);
        this.frontier = job.firstIteration();
        job.advanced(frontier);
        job.staffed(1);
        mergeFinished();
    }

    /** That of worker 0. */
    public WorkerSlot workerSlot() {
        return workerSlot;
    }

    /** The first iteration that is not merged. */
    public long frontier() {
        return frontier;
    }

    public @Nullable Failure failure() {
        return failure;
    }

    /** Runs a task to its end, a failure, or a multiple of the grain at which {@code wantsPause} holds. */
    public void advance(Task task, BooleanSupplier wantsPause) {
        Task rest = task.restFrom(frontier);
        while (rest != null && failure == null) {
            merge(workerSlot.run(requireNonNull(job.ledger().firstOpen(rest)), this::merge, wantsPause));
            rest = task.restFrom(frontier);
            if (rest != null && frontier % job.grain() == 0 && wantsPause.getAsBoolean()) {
                return;
            }
        }
    }

    /** Takes the runner's next report. */
    public void merge(Report report) {
        if (failure != null) {
            return;
        }
        long before = frontier;
        apply(report);
        job.advanced(frontier - before);
        mergeFinished();
    }

    /** Takes what an earlier run has finished from the frontier on. */
    private void mergeFinished() {
        Report done = job.ledger().finishedAfter(frontier);
        while (failure == null && done != null && done.from() == frontier) {
            apply(done);
            done = job.ledger().finishedAfter(frontier);
        }
    }

    private void apply(Report report) {
        failure = report.failure();
        for (Part part : report.parts()) {
            failure = Failure.first(failure, job.merge(part.output()).acceptGuarded(part, report.from()));
        }

        frontier = report.until();
        if (failure != null) {
            workerSlot.cancel();
        }
    }

    @Override
    public void close() {
        workerSlot.close();
    }
}
