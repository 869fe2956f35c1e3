package dev.weft.spark.context;

import dev.weft.data.Region;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import java.util.ArrayList;
import java.util.List;

/** A loop's iterations, cut so that the slices which each stretch reads make one partition of an RDD. */
public record Partitions(List<Task> stretches) {
    /** A task holds its partition in memory, twice over while it decodes it. */
    static final long MOST_BYTES = 1 << 30;

    private static final int MOST = 1 << 16;

    /** Cuts at least so many, and more for as long as they are too large and that makes them smaller. */
    public static Partitions cut(long iterations, long grain, int least, List<Slicing> inputs, long bytes) {
        Partitions cut = even(iterations, grain, least);
        for (long largest = cut.largest(inputs); largest > bytes && cut.count() < MOST; ) {
            Partitions finer = even(iterations, grain, 2 * cut.count());
            long smaller = finer.largest(inputs);
            if (smaller > largest * 0.8) {
                break;
            }
            cut = finer;
            largest = smaller;
        }
        return cut;
    }

    private static Partitions even(long iterations, long grain, int count) {
        Schedule schedule = new Schedule(count, TaskPartitioner.STATIC, 1, Schedule.HandOff.ALWAYS);
        List<Task> stretches = new ArrayList<>();
        for (TaskSource source = new TaskSource(schedule, new Task(0, iterations), grain); source.hasNext(); ) {
            stretches.add(source.next());
        }
        return new Partitions(List.copyOf(stretches));
    }

    public int count() {
        return stretches.size();
    }

    /** Those of each partition. */
    public List<List<Region>> regions(Slicing input) {
        return stretches.stream().map(input::regions).toList();
    }

    private long largest(List<Slicing> inputs) {
        long largest = 0;
        for (Task stretch : stretches) {
            long bytes = 0;
            for (Slicing input : inputs) {
                bytes += bytes(input.shape(), input.regions(stretch));
            }
            largest = Math.max(largest, bytes);
        }
        return largest;
    }

    /** About what the regions take in memory. */
    static long bytes(Shape shape, List<Region> regions) {
        double perCell = shape.bytes() / Math.max(1, shape.whole().cells());
        return (long) (perCell * regions.stream().mapToLong(Region::cells).sum());
    }
}
