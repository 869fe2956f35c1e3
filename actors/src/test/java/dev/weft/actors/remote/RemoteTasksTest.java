package dev.weft.actors.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actors.CountingJob;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RemoteTasksTest {
    private static List<Long> sizes(TaskPartitioner partitioner, long taskSize, boolean rebalances, double nanos) {
        Schedule given = new Schedule(8, partitioner, taskSize, Schedule.HandOff.ALWAYS, rebalances);
        Backlog backlog = new RemoteTasks(given, new CountingJob(100, 1), 2, 0, nanos).backlog(fresh -> fresh);
        return Stream.generate(() -> backlog.take(0, Long.MAX_VALUE))
                .takeWhile(Objects::nonNull)
                .map(Task::size)
                .toList();
    }

    @Test
    void aCheapLoopHasOneTaskForEachWorker() {
        assertThat(sizes(TaskPartitioner.FACTORING, 1, true, 1000)).containsExactly(50L, 50L);
    }

    @Test
    void tasksWithBulkyReportsStayShort() {
        List<Long> sizes = sizes(TaskPartitioner.FACTORING_CMAX, 10, true, 1e9);

        assertThat(sizes).startsWith(10L, 10L, 5L).allMatch(size -> size <= 10);
        assertThat(sizes.stream().mapToLong(size -> size).sum()).isEqualTo(100);
    }

    @Test
    void tasksThatTheScriptChoseStayAsTheyAre() {
        assertThat(sizes(TaskPartitioner.FIXED, 40, false, 1000)).containsExactly(40L, 40L, 20L);
    }
}
