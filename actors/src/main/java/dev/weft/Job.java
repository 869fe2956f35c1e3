package dev.weft;

import dev.weft.internal.job.Engine;
import dev.weft.internal.job.Execution;
import dev.weft.internal.job.JobContext;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.MemoryGuard;
import dev.weft.runtime.threads.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that was submitted. Once it has ended, for whatever reason, none of its iterations is still running.
 *
 * @param <R> the result
 */
public final class Job<R extends @Nullable Object> {
    private final Engine engine;
    private final JobQueue queue;
    private final Execution<R> execution;
    private final Share share;
    private final long submittedAt = System.nanoTime();
    /** Completed with the result, or with nothing once {@link #failure} is set. */
    private final CompletableFuture<@Nullable R> ended = new CompletableFuture<>();

    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile @Nullable RuntimeException failure;

    Job(Engine engine, JobQueue queue, Work<R> work, List<ContextCarrier> carriers) {
        this.engine = engine;
        this.queue = queue;
        this.execution = new Execution<>(engine, work.action, work.options, new Cancellation());
        List<Supplier<AutoCloseable>> snapshots = new ArrayList<>();
        snapshots.add(work.options.caller != null ? work.options.caller : JobContext.ofThisThread());
        carriers.forEach(carrier -> snapshots.add(carrier.capture()::enter));
        JobContext context =
                new JobContext(snapshots, e -> stop(new WeftException("a context carrier failed: " + e, e)));
        this.share = engine.budget.newShare(context, new MemoryGuard(engine.memoryBytes));
    }

    /**
     * Completes with the result, or with what {@link Weft#run} would throw. Dependent stages run on a thread of their own,
     * so they may block. To stop the job, call {@link #cancel}; cancelling a future made from this stage does not.
     */
    public CompletionStage<R> result() {
        CompletableFuture<R> stage = new CompletableFuture<>();
        Runnable complete = () -> {
            try {
                stage.complete(outcome());
            } catch (RuntimeException e) {
                stage.completeExceptionally(e);
            }
        };
        if (ended.isDone()) {
            complete.run();
        } else {
            Future<?> unused = ended.thenRunAsync(() -> share.context().execute(complete), engine::callBack);
        }
        return stage;
    }

    /** Waits for the job to end, even if this thread is interrupted, and returns or throws as {@link Weft#run} does. */
    public R join() {
        engine.budget.whileIdle(this::awaitEnd);
        return outcome();
    }

    /**
     * Asks the job to stop, and returns at once. A script stops within milliseconds; a Java body is interrupted, and no
     * further iteration starts. The job then ends with a {@link CancellationException}, unless it has ended already.
     */
    public void cancel() {
        stop(new CancellationException("the job was cancelled"));
    }

    /** Whether the job has ended. */
    public boolean isDone() {
        return ended.isDone();
    }

    /** How far the job was at its workers' last reports, which come a few times a second. */
    public Progress progress() {
        return new Progress(execution.done(), execution.total());
    }

    void admitted() {
        execution.startTimers(this::stop, share.context());
    }

    void start() {
        share.start(() -> {
            if (claimed.compareAndSet(false, true)) {
                try {
                    end(execution.perform(), null);
                } catch (RuntimeException e) {
                    end(null, e);
                }
            }
        });
    }

    private void stop(RuntimeException reason) {
        execution.stop(reason);
        share.hurry();
        // One that has not had a thread yet need not wait for one.
        if (claimed.compareAndSet(false, true)) {

            share.abandon();
            end(null, reason);
        }
    }

    private void end(@Nullable R result, @Nullable RuntimeException thrown) {
        failure = thrown;
        if (queue.ended(this, thrown, System.nanoTime() - submittedAt)) {
            engine.remotes.rest();
        }
        execution.stopTimers();
        share.end();
        ended.complete(result);
    }

    void awaitEnd() {
        ended.join();
    }

    R joinOrCancel() {
        try {
            ended.get();
        } catch (InterruptedException e) {
            cancel();
            awaitEnd();
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new AssertionError("a failure is kept apart from the future", e);
        }
        return outcome();
    }

    @SuppressWarnings("NullAway")
    private R outcome() {
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
        return ended.join();
    }
}
