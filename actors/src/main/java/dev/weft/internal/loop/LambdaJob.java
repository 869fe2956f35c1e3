package dev.weft.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weft.internal.job.Execution;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Shipment;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Ledger;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.serialization.Closures;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a Java loop, as a job for any backend. Its outputs are the result and the failures that were collected. */
final class LambdaJob<R> implements LoopJob {
    static final int RESULT = 0;
    static final int FAILURES = 1;

    private final LambdaLoop<R> loop;
    private final LambdaEntry entry;
    private final Execution<?> execution;
    private final Terminal.Result<R> result;
    private final List<Skipped> failures = new ArrayList<>();
    private final Queue<LambdaRunner> runners = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> closeFailures = new ConcurrentLinkedQueue<>();
    private final List<Merge> merges;

    /** Null if the workers' objects neither cross to another JVM nor go into a journal. */
    private final @Nullable Closures closures;

    private final @Nullable Shipment shipment;
    private final boolean splits;
    private Ledger ledger = Ledger.NONE;

    /** @throws ScriptError if the loop is not local, and cannot leave */
    LambdaJob(LambdaLoop<R> loop, long seed, Execution<?> execution, boolean local, boolean splits) {
        this.splits = splits;
        this.loop = loop;
        boolean seeded = execution.options.seed != null || loop.journal() != null;
        this.entry =
                new LambdaEntry(loop.indices(), loop.terminal(), loop.faults(), seed, seeded, execution.engine.api);
        this.execution = execution;
        this.result = loop.terminal().newResult(loop.indices());
        this.closures =
                local && loop.journal() == null ? null : new Closures(execution.engine.wire(), entry, loaders(loop));
        this.shipment = local ? null : requireNonNull(closures).shipment(loop.items());
        this.merges = List.of(part -> result.accept(revived(part)), part -> collect(revived(part)));
    }

    private static List<ClassLoader> loaders(LambdaLoop<?> loop) {
        return Stream.of(
                        loop.bodyClass().getClassLoader(),
                        Thread.currentThread().getContextClassLoader(),
                        LambdaJob.class.getClassLoader())
                .filter(Objects::nonNull)
                .toList();
    }

    private Part revived(Part part) {
        return closures == null ? part : closures.revive(part);
    }

    private @Nullable Failure collect(Part part) {
        failures.add((Skipped) part);
        return null;
    }

    /** @throws ScriptError if the loop reaches something that cannot be hashed */
    void resume(CheckpointFolder checkpoint, String version) {
        LambdaKey.warnOfUnidentifiedWork(checkpoint);
        ledger = checkpoint.enter(
                LambdaKey.of(loop, version, entry.seed(), requireNonNull(closures), entry.api()), this);
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public Shipment shipment() {
        return shipment != null ? shipment : LoopJob.super.shipment();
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
        LambdaRunner runner = new LambdaRunner(
                entry,
                closures == null ? result : null,
                splits,
                execution.engine.budget,
                cancellation,
                closeFailures::add);
        if (closures == null) {
            runners.add(runner);
            return runner;
        }
        return runner.wrappedBy((task, listener) -> Closures.flatten(runner.run(task, listener), entry));
    }

    @Override
    public boolean isRepeatable() {
        return loop.faults().repeatable();
    }

    @Override
    public boolean hasClosingTask() {
        return shipment != null && loop.functions().stream().anyMatch(entry.api()::isStateFactory);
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
        if (failure != null && failure.cause() instanceof ScriptError notTheBodys) {
            throw notTheBodys;
        }
        RuntimeException thrown = null;
        if (failure != null) {
            Throwable cause = closures == null ? failure.cause() : closures.restore(failure.cause());
            if (hasClosingTask() && failure.iteration() == iterations()) {
                closeFailures.add(cause);
            } else {
                thrown = entry.api().iterationFailure(loop.indices().indexOf(failure.iteration()), cause);
            }
        }
        for (Throwable closing : closeFailures) {
            if (thrown == null) {
                thrown = entry.api().failure("closing a worker's state failed: " + closing, closing);
            } else {
                thrown.addSuppressed(closing);
            }
        }
        if (thrown != null) {
            throw thrown;
        }
    }

    LambdaLoop.Outcome<R> outcome() {
        return new LambdaLoop.Outcome<>(result.finish(failures.size()), failures);
    }
}
