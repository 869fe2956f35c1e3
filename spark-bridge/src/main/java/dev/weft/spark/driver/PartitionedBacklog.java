package dev.weft.spark.driver;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskSource;
import dev.weft.spark.context.Partitions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each worker the iterations whose slices its Spark task holds, and dismisses it when they are gone, so that Spark
 * can start the next partition in its place.
 *
 * <p>A worker takes another partition's iterations only if the loop would otherwise stand still: if that partition's task
 * has left already, or has not started while this worker has to wait for it. It is dismissed only while another
 * partition's task is still to end, so there is always one left to finish the loop.
 */
final class PartitionedBacklog implements Backlog {
    interface Workers {
        /** Negative once it is dismissed or lost. */
        int partitionOf(int worker);

        boolean isAttended(int partition);

        void dismiss(int worker);
    }

    private final Workers workers;
    private final List<Backlog> backlogs = new ArrayList<>();
    private final NavigableMap<Long, Integer> byStart = new TreeMap<>();

    /** The partitions that have a task which no worker has. */
    private final BitSet open = new BitSet();

    private final BitSet left = new BitSet();

    PartitionedBacklog(Partitions partitions, Schedule withinEach, long grain, Workers workers) {
        this.workers = workers;
        for (Task stretch : partitions.stretches()) {
            byStart.put(stretch.from(), backlogs.size());
            backlogs.add(Backlog.of(new TaskSource(withinEach, stretch, grain)));
        }
        open.set(0, backlogs.size());
    }

    @Override
    public long position() {
        return open.isEmpty()
                ? Long.MAX_VALUE
                : backlogs.get(open.nextSetBit(0)).position();
    }

    @Override
    public @Nullable Task take(int worker, long limit) {
        int own = workers.partitionOf(worker);
        if (own < 0 || position() >= limit) {
            return null;
        }
        int first = open.nextSetBit(0);
        if (left.get(first)) {
            return takeFrom(first, limit);
        }
        if (!open.get(own)) {
            left.set(own);
            workers.dismiss(worker);
            return null;
        }
        Task task = takeFrom(own, limit);
        return task != null || workers.isAttended(first) ? task : takeFrom(first, limit);
    }

    private @Nullable Task takeFrom(int partition, long limit) {
        Backlog backlog = backlogs.get(partition);
        Task task = backlog.take(0, limit);
        open.set(partition, backlog.position() != Long.MAX_VALUE);
        return task;
    }

    @Override
    public void putBack(Task task) {
        int partition = byStart.floorEntry(task.from()).getValue();
        backlogs.get(partition).putBack(task);
        open.set(partition);
    }
}
