package dev.weft;

import dev.weft.loop.Failure;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Merge;
import dev.weft.loop.Part;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One run of a Java loop, as a job for any backend. Its outputs are the result and the failures that were collected. */
final class LambdaJob<R> implements LoopJob {
    static final int RESULT = 0;
    static final int FAILURES = 1;

    private final LambdaLoop<R> loop;
    private final long seed;
    private final Execution<?> execution;
    private final Terminal.Result<R> result;
    private final List<IterationException> failures = new ArrayList<>();
    private final Queue<LambdaRunner> runners = new ConcurrentLinkedQueue<>();
    private final List<Merge> merges;

    LambdaJob(LambdaLoop<R> loop, long seed, Execution<?> execution) {
        this.loop = loop;
        this.seed = seed;
        this.execution = execution;
        this.result = loop.terminal().newResult(loop.indices());
        this.merges = List.of(result, this::collect);
    }

    private @Nullable Failure collect(Part part) {
        LambdaRunner.Skipped skipped = (LambdaRunner.Skipped) part;
        failures.add(new IterationException(skipped.index(), skipped.cause()));
        return null;
    }

    @Override
    public long iterations() {
        return loop.indices().count();
    }

    @Override
    public long grain() {
        return Math.max(1, loop.terminal().leafSize(loop.indices()));
    }

    @Override
    public List<? extends Merge> merges() {
        return merges;
    }

    @Override
    public TaskRunner openRunner(int worker, Cancellation cancellation) {
        LambdaRunner runner = new LambdaRunner(loop, seed, result, execution.engine.budget, cancellation);
        runners.add(runner);
        return runner;
    }

    @Override
    public boolean isRepeatable() {
        return loop.faults().repeatable();
    }

    @Override
    public boolean isWatched() {
        return true;
    }

    @Override
    public void advanced(long iterations) {
        execution.advanced(iterations);
    }

    long busyNanos() {
        return runners.stream().mapToLong(runner -> runner.busyNanos).sum();
    }

    /** Throws the loop's failure or else, as a try-with-resources would, what closing a worker's state threw. */
    void raise(@Nullable Failure failure) {
        WeftException thrown = failure == null
                ? null
                : new IterationException(loop.indices().indexOf(failure.iteration()), failure.cause());
        for (LambdaRunner runner : runners) {
            for (Throwable closing : runner.closeFailures) {
                if (thrown == null) {
                    thrown = new WeftException("closing a worker's state failed: " + closing, closing);
                } else {
                    thrown.addSuppressed(closing);
                }
            }
        }
        if (thrown != null) {
            throw thrown;
        }
    }

    Collected<R> result() {
        return new Collected<>(result.finish(failures.size()), List.copyOf(failures));
    }
}
