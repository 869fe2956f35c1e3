package dev.weft.internal.loop;

import dev.weft.actors.ActorBackend;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Schedules Java loops. Their bodies cannot be estimated, so it goes by what each took the last time. */
public record LambdaPlanner(int threads, Map<Class<?>, Double> nanosPerIteration) {
    private static final int MOST_WORKERS = 4096;
    /** Without a measurement. Tasks need not be small, since a long one is split when that helps. */
    private static final int MOST_TASKS_PER_WORKER = 32;

    /** For each worker. From here on, the actors take a fiftieth of a loop's time or less. */
    private static final long BRIEF_NANOS = 20_000_000;

    private static final long LEAST_BRIEF_TASK_NANOS = 20_000;

    public Schedule plan(LambdaLoop<?> loop, @Nullable Integer givenWorkers) {
        int iterations = loop.indices().count();
        int workers = Math.min(Math.min(iterations, MOST_WORKERS), givenWorkers != null ? givenWorkers : threads);
        Double nanos = nanosPerIteration.get(loop.bodyClass());
        Schedule.HandOff handOff;
        if (workers == 1) {
            handOff = Schedule.HandOff.NEVER;
        } else if (givenWorkers != null || loop.partitioner() != null) {
            handOff = Schedule.HandOff.ALWAYS;
        } else {
            boolean cheap = nanos != null && nanos * iterations < Schedule.HAND_OFF_NANOS;
            handOff = cheap ? Schedule.HandOff.IF_SLOW : Schedule.HandOff.IF_ROOM;
        }
        if (loop.partitioner() != null) {
            return new Schedule(
                    workers, loop.partitioner(), loop.taskSize(), handOff, false, givenWorkers != null, false, 1);
        }
        long floor = nanos == null
                ? iterations / ((long) workers * MOST_TASKS_PER_WORKER) + 1
                : Schedule.leastTaskSize(nanos, iterations, workers);
        return new Schedule(
                workers, TaskPartitioner.FACTORING_CMIN, floor, handOff, true, givenWorkers != null, false, 1);
    }

    /** The schedule for {@link ActorBackend#runBrief}, or null if the loop is too long for that, too short, or has its own wishes. */
    public @Nullable Schedule planIfBrief(LambdaLoop<?> loop, @Nullable Integer givenWorkers) {
        int iterations = loop.indices().count();
        int workers = Math.min(iterations, threads);
        Double nanos = nanosPerIteration.get(loop.bodyClass());
        if (nanos == null
                || workers < 2
                || givenWorkers != null
                || loop.partitioner() != null
                || nanos * iterations < Schedule.HAND_OFF_NANOS
                || nanos * iterations > BRIEF_NANOS * workers) {
            return null;
        }
        return new Schedule(
                workers,
                TaskPartitioner.FACTORING_CMIN,
                1 + (long) (LEAST_BRIEF_TASK_NANOS / nanos),
                Schedule.HandOff.IF_ROOM,
                true,
                false,
                false,
                1);
    }

    public void measured(LambdaLoop<?> loop, long busyNanos) {
        nanosPerIteration.put(
                loop.bodyClass(), (double) busyNanos / loop.indices().count());
    }
}
