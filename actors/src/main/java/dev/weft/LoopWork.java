package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.internal.job.Checks;
import dev.weft.internal.job.JobOptions;
import dev.weft.internal.loop.FaultPolicy;
import dev.weft.internal.loop.IndexRange;
import dev.weft.internal.loop.LambdaLoop;
import dev.weft.internal.loop.Skipped;
import dev.weft.internal.loop.Terminal;
import dev.weft.loop.task.TaskPartitioner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Java loop that is ready to run. Unless it is given a partitioner, Weft starts with shrinking tasks, and splits what is
 * left of a long one when a worker runs out of work.
 *
 * @param <R> the result
 */
public final class LoopWork<R> extends Work<R> {
    final LambdaLoop<R> loop;

    LoopWork(IndexRange indices, @Nullable List<?> items, List<Object> functions, Terminal<R> terminal) {
        this(new LambdaLoop<>(indices, items, functions, terminal, null, 1, FaultPolicy.STRICT, null));
    }

    private LoopWork(LambdaLoop<R> loop) {
        super(execution -> loop.run(execution).value(), new JobOptions());
        this.loop = loop;
    }

    /** Cuts the iterations into tasks in this way and no other. */
    public LoopWork<R> partitioner(Partitioner partitioner) {
        return partitioner(partitioner, 1);
    }

    /** As {@link #partitioner(Partitioner)}, for those that take a task size. A sum or a reduction rounds it to its tree. */
    public LoopWork<R> partitioner(Partitioner partitioner, int taskSize) {
        Checks.atLeast(1, taskSize, "the task size");
        return new LoopWork<>(loop.partitioned(TaskPartitioner.valueOf(partitioner.name()), taskSize));
    }

    /**
     * Runs an iteration again if it throws an {@link Exception}, up to {@code count} more times. The first wait is
     * {@code backOff}, and each further one twice the last, up to 64 times the first. It implies {@link #repeatable}.
     */
    public LoopWork<R> retries(int count, Duration backOff) {
        Checks.atLeast(0, count, "the number of retries");
        return new LoopWork<>(loop.with(loop.faults().retrying(count, Checks.nanos(backOff, "the back-off"))));
    }

    /**
     * Declares that running an iteration twice does no harm. On a cluster, the work of a lost or slow node then runs again
     * elsewhere; otherwise losing a node fails the job.
     */
    public LoopWork<R> repeatable() {
        return new LoopWork<>(loop.with(loop.faults().repeating()));
    }

    /**
     * Keeps the results of finished iterations in a folder, which one job uses at a time, and skips those that an earlier
     * run kept there, even one that was killed. The results must be able to {@linkplain Mode travel}. The iterations of
     * that run's last moments run again, so it implies {@link #repeatable}.
     *
     * <p>Work is used only for the same range or items, seed, code and captured values. The job fails if one of those cannot
     * be hashed.
     *
     * @param version stands for all else that the body reads, such as files: work that was kept under another is not used
     */
    public LoopWork<R> checkpoint(Path folder, String version) {
        return new LoopWork<>(loop.with(new LambdaLoop.Journal(Checks.local(folder), requireNonNull(version))));
    }

    /** Goes on past iterations that throw an {@link Exception}, after their retries, and returns them beside the result. */
    public Work<Collected<R>> collectingFailures() {
        LambdaLoop<R> collecting = loop.with(loop.faults().collecting());
        return new Work<>(execution -> collected(collecting.run(execution)), options);
    }

    private static <R> Collected<R> collected(LambdaLoop.Outcome<R> outcome) {
        Stream<Skipped> skipped = outcome.skipped().stream();
        return new Collected<>(
                outcome.value(), skipped.map(IterationException::toCollect).toList());
    }
}
