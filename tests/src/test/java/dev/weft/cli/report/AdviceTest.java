package dev.weft.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.Timeline;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdviceTest {
    private static final long MILLI = 1_000_000;

    private long now;
    private final LoopProfile profile = new LoopProfile(() -> now, null);

    /** The workers start together, each with one task of 100 iterations, and end in this order. */
    private void enter(long setUpMillis, long mergeMillis, long... taskMillis) {
        profile.begin(100L * taskMillis.length);
        profile.turnTo(LoopProfile.Phase.SET_UP);
        now += setUpMillis * MILLI;
        long start = now;
        for (int worker = 0; worker < taskMillis.length; worker++) {
            profile.started(worker, new Task(0, 100), Timeline.Attempt.FIRST);
        }
        for (int worker = 0; worker < taskMillis.length; worker++) {
            now = start + taskMillis[worker] * MILLI;
            profile.stopped(worker, new Report(0, 100, List.of(), null));
        }
        now += mergeMillis * MILLI;
        profile.end();
    }

    private List<String> findings() {
        return Advice.on("It", profile.totals(), 2).stream()
                .map(Advice::finding)
                .toList();
    }

    @Test
    void anEvenLoopGetsNone() {
        enter(50, 10, 950, 1000);
        assertThat(findings()).isEmpty();
    }

    @Test
    void namesSkew() {
        enter(0, 0, 200, 1000);
        assertThat(findings())
                .containsExactly(
                        "It left its workers idle for 40% of their time: the work is skewed, and its longest task took 1.00 s.");
    }

    @Test
    void namesOverheads() {
        enter(2000, 3000, 1000, 1000);
        assertThat(findings())
                .containsExactly("It spent 2.00 s of 6.00 s setting up workers.", "It spent 3.00 s of 6.00 s merging.");
    }

    @Test
    void namesMoreWorkersThanThreads() {
        enter(0, 0, 500, 500, 500, 500, 500);
        assertThat(findings()).containsExactly("It has 5 workers for 2 threads.");
    }

    @Test
    void namesTasksThatAreTooShort() {
        profile.begin(10_000);
        for (int i = 0; i < 10_000; i++) {
            profile.started(i % 2, new Task(i, i + 1), Timeline.Attempt.FIRST);
            now += 50_000;
            profile.stopped(i % 2, new Report(i, i + 1, List.of(), null));
        }
        profile.end();
        assertThat(findings())
                .containsExactly(
                        "It left its workers idle for 50% of their time, between 10,000 tasks of 50.0 µs each.");
    }

    @Test
    void namesEntriesThatAreTooShort() {
        for (int i = 0; i < 10_000; i++) {
            profile.begin(1);
            now += 50_000;
            profile.end();
        }
        assertThat(findings()).containsExactly("It was entered 10,000 times, for 50.0 µs each.");
    }
}
