package dev.weft.cluster.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Worker 0 is on the node "a", which holds the input of the iterations below 60; worker 1 on "b", which holds the rest. */
class HomeBacklogTest implements HomeBacklog.View<String> {
    private final Set<String> alive = new HashSet<>(Set.of("a", "b"));
    private double nanos;

    private Backlog backlog(boolean mayCut) {
        Schedule schedule = new Schedule(2, TaskPartitioner.STATIC, 1, Schedule.HandOff.ALWAYS);
        return new HomeBacklog<>(
                Backlog.of(new TaskSource(schedule, new Task(0, 100), 1)),
                new DataLocality<>(100, 1, List.of("a", "b"), this),
                this,
                mayCut);
    }

    private static List<Task> drain(Backlog backlog, int worker) {
        return Stream.generate(() -> backlog.take(worker, Long.MAX_VALUE))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    @Test
    void cutsTasksWhereTheirInputChangesNode() {
        Backlog backlog = backlog(true);

        assertThat(drain(backlog, 1)).containsExactly(new Task(60, 100));
        assertThat(backlog.position()).isZero();
        assertThat(drain(backlog, 0)).containsExactly(new Task(0, 50), new Task(50, 60));
        assertThat(backlog.position()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void leavesTasksWholeIfTheScriptChoseThem() {
        assertThat(drain(backlog(false), 0)).containsExactly(new Task(0, 50), new Task(50, 100));
    }

    @Test
    void anotherNodeTakesTheTasksOfOneThatIsGone() {
        alive.remove("a");

        assertThat(drain(backlog(true), 1)).extracting(Task::size).containsExactly(50L, 10L, 40L);
    }

    @Test
    void anotherNodeHelpsOnlyWhileThatIsQuickerThanWaiting() {
        nanos = 10e6;

        assertThat(drain(backlog(true), 1)).containsExactly(new Task(60, 100), new Task(50, 60));
    }

    @Override
    public long missingBytes(@Nullable String node, Task task) {
        return LongStream.range(task.from(), task.until())
                .filter(i -> !(i < 60 ? "a" : "b").equals(node))
                .count();
    }

    @Override
    public String nodeOf(int worker) {
        return worker == 0 ? "a" : "b";
    }

    @Override
    public int workersOn(String node) {
        return alive.contains(node) ? 1 : 0;
    }

    @Override
    public double nanosPerIteration() {
        return nanos;
    }
}
