package dev.weft.loop;

import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import org.jspecify.annotations.Nullable;

/** Where loops run. */
public interface LoopBackend {
    /** Runs every loop on the calling thread. */
    LoopBackend CALLER = (job, schedule, cancellation) -> {
        try (SoloRun run = new SoloRun(job, cancellation)) {
            run.advance(new Task(0, job.iterations()), () -> false);
            return run.failure();
        }
    };

    /**
     * Returns once every output is merged and no iteration is running.
     *
     * @return the first failure in iteration order, or null
     */
    @Nullable
    Failure run(LoopJob job, Schedule schedule, Cancellation cancellation);
}
