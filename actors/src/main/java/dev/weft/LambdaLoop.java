package dev.weft;

import dev.weft.loop.Schedule;
import dev.weft.loop.TaskPartitioner;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * All that describes a Java loop.
 *
 * @param bodyClass the host's lambda, by which its earlier runs are known
 * @param partitioner null to let Weft choose
 */
record LambdaLoop<R>(
        IndexRange indices,
        Class<?> bodyClass,
        Terminal<R> terminal,
        @Nullable TaskPartitioner partitioner,
        int taskSize,
        FaultPolicy faults) {

    LambdaLoop<R> partitioned(TaskPartitioner chosen, int size) {
        return new LambdaLoop<>(indices, bodyClass, terminal, chosen, size, faults);
    }

    LambdaLoop<R> with(FaultPolicy policy) {
        return new LambdaLoop<>(indices, bodyClass, terminal, partitioner, taskSize, policy);
    }

    Collected<R> run(Execution<?> execution) {
        Engine engine = execution.engine;
        Long seed = execution.options.seed;
        LambdaJob<R> job = new LambdaJob<>(this, seed != null ? seed : new SplittableRandom().nextLong(), execution);
        execution.entered(indices.count());
        if (indices.count() > 0) {
            Schedule schedule = engine.planner.plan(this, execution.options.workers);
            job.raise(engine.local.run(job, schedule, execution.cancellation));
            engine.planner.measured(this, job.busyNanos());
        }
        return job.result();
    }
}
