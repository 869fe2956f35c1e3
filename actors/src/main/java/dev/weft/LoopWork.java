package dev.weft;

import dev.weft.loop.TaskPartitioner;
import java.time.Duration;

/**
 * A Java loop that is ready to run. Unless it is given a partitioner, Weft starts with shrinking tasks, and splits what is
 * left of a long one when a worker runs out of work.
 *
 * @param <R> the result
 */
public final class LoopWork<R> extends Work<R> {
    private final LambdaLoop<R> loop;

    LoopWork(IndexRange indices, Object body, Terminal<R> terminal) {
        this(new LambdaLoop<>(indices, body.getClass(), terminal, null, 1, FaultPolicy.STRICT));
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

    /** Goes on past iterations that throw an {@link Exception}, after their retries, and returns them beside the result. */
    public Work<Collected<R>> collectingFailures() {
        return new Work<>(loop.with(loop.faults().collecting())::run, options);
    }
}
