package dev.weft.loop.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopProfileTest {
    private final Timeline timeline = new Timeline();
    private long now;
    private final LoopProfile profile = new LoopProfile(() -> now, timeline);

    private void run(int worker, Task task, long stopsAt, long nanos) {
        profile.started(worker, task, Timeline.Attempt.FIRST);
        now += nanos;
        profile.stopped(worker, new Report(task.from(), stopsAt, List.of(), null));
    }

    @Test
    void thePhasesAddUpAndATaskThatPausesCountsOnce() {
        profile.begin(10);
        now += 1;
        profile.turnTo(LoopProfile.Phase.PARTITIONING);
        now += 20;
        profile.turnTo(LoopProfile.Phase.SET_UP);
        profile.joined(2, null);
        now += 300;
        run(0, new Task(0, 8), 3, 1000);
        run(0, new Task(3, 8), 8, 2000);
        run(1, new Task(8, 10), 10, 1000);
        now += 50_000;

        assertThat(profile.end()).isEqualTo(54_321);
        LoopProfile.Totals totals = profile.totals();
        assertThat(totals.phases().values()).containsExactly(1L, 20L, 300L, 4000L, 50_000L);
        assertThat(totals.workers())
                .map(worker ->
                        List.of(worker.tasks, worker.iterations, totals.idleNanos(worker), worker.longestTaskNanos))
                .containsExactly(
                        List.of(1L, 8L, 1000L, 3000L), List.of(1L, 2L, 3000L, 1000L), List.of(0L, 0L, 4000L, 0L));
        assertThat(timeline.bars(0)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 200})
    void aMillionTasksFitInAFewBarsThatLoseNothing(int workers) {
        int tasks = 1_000_000;
        profile.begin(tasks);
        for (int i = 0; i < tasks; i++) {
            profile.started(
                    i % workers, new Task(i, i + 1), i == 777 ? Timeline.Attempt.RERUN : Timeline.Attempt.FIRST);
            now += 10;
            profile.stopped(i % workers, new Report(i, i + 1, List.of(), null));
        }
        profile.end();

        List<Timeline.Bar> bars = IntStream.range(0, workers)
                .boxed()
                .flatMap(worker -> timeline.bars(worker).stream())
                .toList();
        assertThat(bars).hasSizeBetween(10 * workers, Math.min(256 * workers, 8192));
        assertThat(bars.stream().mapToLong(Timeline.Bar::tasks).sum()).isEqualTo(tasks);
        assertThat(bars.stream().mapToLong(Timeline.Bar::busyNanos).sum()).isEqualTo(now);
        assertThat(bars)
                .filteredOn(bar -> bar.attempt() == Timeline.Attempt.RERUN)
                .hasSize(1);
    }
}
