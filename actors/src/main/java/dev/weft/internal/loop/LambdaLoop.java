package dev.weft.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.weft.internal.job.Engine;
import dev.weft.internal.job.Execution;
import dev.weft.internal.job.JobOptions;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * All that describes a Java loop.
 *
 * @param functions the host's: the body, and then any combiner and factories of state
 * @param partitioner null to let Weft choose
 */
public record LambdaLoop<R>(
        IndexRange indices,
        @Nullable List<?> items,
        List<Object> functions,
        Terminal<R> terminal,
        @Nullable TaskPartitioner partitioner,
        int taskSize,
        FaultPolicy faults,
        @Nullable Journal journal) {
    /** Where finished iterations are kept, and the caller's word for what they depend on. */
    public record Journal(Path folder, String version) {}

    /** @param skipped in iteration order */
    public record Outcome<R>(R value, List<Skipped> skipped) {}

    /** By which its earlier runs are known. */
    Class<?> bodyClass() {
        return functions.get(0).getClass();
    }

    public LambdaLoop<R> partitioned(TaskPartitioner chosen, int size) {
        return new LambdaLoop<>(indices, items, functions, terminal, chosen, size, faults, journal);
    }

    public LambdaLoop<R> with(FaultPolicy policy) {
        return new LambdaLoop<>(indices, items, functions, terminal, partitioner, taskSize, policy, journal);
    }

    public LambdaLoop<R> with(Journal kept) {
        return new LambdaLoop<>(indices, items, functions, terminal, partitioner, taskSize, faults.repeating(), kept);
    }

    public Outcome<R> run(Execution<?> execution) {
        try (CheckpointFolder checkpoint = execution.engine.openCheckpoint(journal == null ? null : journal.folder)) {
            return run(execution, checkpoint);
        } catch (ScriptError e) {
            throw execution.failure(e);
        }
    }

    private Outcome<R> run(Execution<?> execution, @Nullable CheckpointFolder checkpoint) {
        Engine engine = execution.engine;
        JobOptions options = execution.options;
        long seed = checkpoint != null
                ? checkpoint.seed(options.seed)
                : options.seed != null ? options.seed : new SplittableRandom().nextLong();
        ParforOptions.Mode mode = options.mode != null ? options.mode : ParforOptions.Mode.LOCAL;
        boolean local = mode == ParforOptions.Mode.LOCAL;
        boolean measured = local && checkpoint == null;
        LambdaPlanner planner = new LambdaPlanner(engine.budget.size(), engine.nanosPerIteration);
        Schedule brief = measured ? planner.planIfBrief(this, options.workers) : null;
        LambdaJob<R> job = new LambdaJob<>(this, seed, execution, local, brief == null);
        execution.entered(indices.count());
        if (indices.count() > 0) {
            if (checkpoint != null) {
                job.resume(checkpoint, requireNonNull(journal).version);
            }
            Schedule schedule = brief != null ? brief : planner.plan(this, options.workers);
            LoopBackend backend = brief != null ? engine.local::runBrief : engine.backend(mode);
            job.raise(backend.run(job, schedule, execution.cancellation));
            if (measured) {
                planner.measured(this, job.busyNanos());
            }
        }
        return job.outcome();
    }
}
