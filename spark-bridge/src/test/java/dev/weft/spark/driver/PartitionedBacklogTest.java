package dev.weft.spark.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.spark.context.Partitions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PartitionedBacklogTest implements PartitionedBacklog.Workers {
    private static final long ANY = Long.MAX_VALUE;

    /** Worker n has partition n. */
    private final Set<Integer> present = new HashSet<>(List.of(0, 1));

    private final Backlog backlog = new PartitionedBacklog(
            new Partitions(List.of(new Task(0, 10), new Task(10, 20), new Task(20, 30))),
            new Schedule(1, TaskPartitioner.STATIC, 1, Schedule.HandOff.ALWAYS),
            1,
            this);

    @Override
    public int partitionOf(int worker) {
        return present.contains(worker) ? worker : -1;
    }

    @Override
    public boolean isAttended(int partition) {
        return present.contains(partition);
    }

    @Override
    public void dismiss(int worker) {
        present.remove(worker);
    }

    @Test
    void aWorkerGetsItsOwnPartitionAndThenMakesRoom() {
        assertThat(backlog.take(1, ANY)).isEqualTo(new Task(10, 20));
        assertThat(backlog.take(1, ANY)).isNull();
        assertThat(present).containsExactly(0);
        assertThat(backlog.position()).isZero();
    }

    @Test
    void aWorkerThatMustWaitHelpsOnlyAPartitionWithoutATask() {
        assertThat(backlog.take(1, 1)).isNull();
        present.remove(0);
        assertThat(backlog.take(1, 1)).isEqualTo(new Task(0, 10));
    }

    @Test
    void whatComesBackAfterItsTaskHasLeftGoesToAnother() {
        backlog.take(0, ANY);
        backlog.take(0, ANY);
        backlog.putBack(new Task(4, 10));

        assertThat(backlog.take(1, ANY)).isEqualTo(new Task(4, 10));
    }

    @Test
    void theLastWorkerStays() {
        present.add(2);
        List.of(0, 1, 2, 2).forEach(worker -> backlog.take(worker, ANY));

        assertThat(present).contains(2);
    }
}
