package dev.weft.cluster;

import dev.weft.loop.Backlog;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Schedule;
import dev.weft.loop.Task;
import dev.weft.loop.TaskPartitioner;
import dev.weft.loop.TaskSource;

/**
 * Sizes tasks for a network, unless the script has chosen them. Handing one out costs a round trip, and two nodes that
 * share a block of input both get all of it; so tasks are longer than they would be locally.
 *
 * @param blocks of the largest partitioned input, or 0
 * @param nanosPerIteration 0 if it is not known
 */
record RemoteTasks(Schedule given, LoopJob job, int workers, int blocks, double nanosPerIteration) {
    private static final double LEAST_TASK_NANOS = 10e6;
    /** While nothing is measured. A task that turns out long is split. */
    private static final int MOST_TASKS_PER_WORKER = 16;

    private static final int LEAST_BLOCKS = 4;
    private static final int BLOCKS_IN_A_SHORT_TASK = 24;

    Backlog fresh() {
        Schedule schedule = given.rebalances()
                ? new Schedule(workers, TaskPartitioner.FACTORING_CMIN, shortest(), given.handOff())
                : new Schedule(workers, given.partitioner(), given.taskSize(), given.handOff());
        return Backlog.of(new TaskSource(schedule, new Task(0, job.iterations()), job.grain()));
    }

    private long shortest() {
        double evenShare = Math.ceil((double) job.iterations() / workers);
        double byTime =
                nanosPerIteration > 0 ? LEAST_TASK_NANOS / nanosPerIteration : evenShare / MOST_TASKS_PER_WORKER;
        return (long)
                Math.max(1, Math.max(Math.min(evenShare, byTime), Math.min(evenShare / 4, iterationsIn(LEAST_BLOCKS))));
    }

    /** As {@link HomeBacklog} takes it. Bulky reports wait for their turn in memory, so their tasks stay close together. */
    long longest() {
        if (!given.rebalances()) {
            return 0;
        }
        double iterations = given.partitioner() == TaskPartitioner.FACTORING_CMAX
                ? Math.max(Math.max(given.taskSize(), shortest()), iterationsIn(BLOCKS_IN_A_SHORT_TASK))
                : job.iterations();
        return Math.max(1, (long) Math.ceil(iterations / job.grain())) * job.grain();
    }

    private double iterationsIn(int someBlocks) {
        return blocks == 0 ? 0 : (double) job.iterations() * Math.min(someBlocks, blocks) / blocks;
    }
}
