package dev.weft.actors.remote;

import dev.weft.loop.LoopJob;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sizes tasks for a network, unless the script has chosen them. Handing one out costs a round trip, and two workers that
 * share a block of input both get all of it; so tasks are longer than they would be locally.
 *
 * @param blocks those in which the largest partitioned input travels, or 0
 * @param nanosPerIteration 0 if it is not known
 */
public record RemoteTasks(Schedule given, LoopJob job, int workers, int blocks, double nanosPerIteration) {
    private static final double LEAST_TASK_NANOS = 10e6;
    /** While nothing is measured. A task that turns out long is split. */
    private static final int MOST_TASKS_PER_WORKER = 16;

    private static final int LEAST_BLOCKS = 4;
    private static final int BLOCKS_IN_A_SHORT_TASK = 24;

    /** @param placement decides which worker gets which task */
    public Backlog backlog(UnaryOperator<Backlog> placement) {
        Schedule schedule = given.rebalances()
                ? new Schedule(workers, TaskPartitioner.FACTORING_CMIN, shortest(), given.handOff())
                : new Schedule(workers, given.partitioner(), given.taskSize(), given.handOff());
        Backlog placed =
                placement.apply(Backlog.of(new TaskSource(schedule, new Task(0, job.iterations()), job.grain())));
        // Bulky reports wait for their turn in memory, so their tasks stay close together.
        boolean bulky = given.rebalances() && given.partitioner() == TaskPartitioner.FACTORING_CMAX;
        return bulky ? new Capped(placed, longest()) : placed;
    }

    private long shortest() {
        double evenShare = Math.ceil((double) job.iterations() / workers);
        double byTime =
                nanosPerIteration > 0 ? LEAST_TASK_NANOS / nanosPerIteration : evenShare / MOST_TASKS_PER_WORKER;
        return (long) Math.max(
                (double) given.leastGroup(job.iterations(), workers),
                Math.max(Math.min(evenShare, byTime), Math.min(evenShare / 4, iterationsIn(LEAST_BLOCKS))));
    }

    private long longest() {
        double iterations =
                Math.max((double) Math.max(given.taskSize(), shortest()), iterationsIn(BLOCKS_IN_A_SHORT_TASK));
        return (long) Math.ceil(iterations / job.grain()) * job.grain();
    }

    private double iterationsIn(int someBlocks) {
        return blocks == 0 ? 0 : (double) job.iterations() * Math.min(someBlocks, blocks) / blocks;
    }

    private record Capped(Backlog all, long longest) implements Backlog {
        @Override
        public long position() {
            return all.position();
        }

        @Override
        public @Nullable Task take(int worker, long limit) {
            Task task = all.take(worker, limit);
            if (task == null || task.size() <= longest) {
                return task;
            }
            all.putBack(new Task(task.from() + longest, task.until()));
            return new Task(task.from(), task.from() + longest);
        }

        @Override
        public void putBack(Task task) {
            all.putBack(task);
        }
    }
}
