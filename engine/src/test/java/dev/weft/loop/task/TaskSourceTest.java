package dev.weft.loop.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TaskSourceTest {
    private static List<Long> sizes(
            TaskPartitioner partitioner, long iterations, int workers, long taskSize, long grain) {
        Schedule schedule = new Schedule(workers, partitioner, taskSize, Schedule.HandOff.ALWAYS);
        TaskSource source = new TaskSource(schedule, new Task(0, iterations), grain);
        List<Long> sizes = new ArrayList<>();
        long covered = 0;
        while (source.hasNext()) {
            Task task = source.next();
            assertThat(task.from()).isEqualTo(covered);
            assertThat(task.from() % grain).isZero();
            assertThat(task.size()).isPositive();
            covered = task.until();
            sizes.add(task.size());
        }
        assertThat(covered).isEqualTo(iterations);
        return sizes;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FACTORING      | 100 | 4 | 1  | [13, 13, 13, 13, 6, 6, 6, 6, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1]
            FACTORING_CMIN | 100 | 4 | 10 | [13, 13, 13, 13, 10, 10, 10, 10, 8]
            FACTORING_CMAX | 20  | 2 | 3  | [3, 3, 3, 3, 2, 2, 1, 1, 1, 1]
            NAIVE          | 3   | 2 | 9  | [1, 1, 1]
            FIXED          | 10  | 2 | 4  | [4, 4, 2]
            STATIC         | 10  | 4 | 1  | [3, 3, 2, 2]
            """)
    void cutsAsDocumented(TaskPartitioner partitioner, long iterations, int workers, long taskSize, String expected) {
        assertThat(sizes(partitioner, iterations, workers, taskSize, 1)).hasToString(expected);
    }

    @ParameterizedTest
    @EnumSource
    void roundsEdgesToTheGrain(TaskPartitioner partitioner) {
        assertThat(sizes(partitioner, 1001, 3, 7, 16)).isNotEmpty();
    }

    @Test
    void takesNoMemoryAndDoesNotOverflowOnTheLongestLoop() {
        assertThat(sizes(TaskPartitioner.FACTORING, Long.MAX_VALUE, 4, 1, 1L << 53))
                .hasSizeLessThan(100);
        TaskSource naive = new TaskSource(
                new Schedule(2, TaskPartitioner.NAIVE, 1, Schedule.HandOff.ALWAYS), new Task(0, 1_000_000_000_000L), 1);
        assertThat(naive.next()).isEqualTo(new Task(0, 1));
    }
}
