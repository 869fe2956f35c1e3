package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each loop is told that it took 10 microseconds an iteration, whatever this machine measures. */
@Timeout(60)
class BriefRunTest {
    private static final int COUNT = 3_000;

    private final Engine engine = new Engine(Weft.builder().threads(3));

    @AfterEach
    void close() {
        engine.close();
    }

    private <R> R briefly(LoopWork<R> work) {
        engine.planner.measured(work.loop, 10_000L * COUNT);
        assertThat(engine.planner.planIfBrief(work.loop, null)).isNotNull();
        return engine.run(work);
    }

    @Test
    void givesWhatTheActorsGive() {
        for (LoopWork<?> work : List.<LoopWork<?>>of(
                Loop.range(0, COUNT).sum(i -> Math.sin(i) * 1e9),
                Loop.range(0, COUNT).reduce(i -> i + ",", String::concat),
                Loop.range(0, COUNT).mapToDouble(Math::sqrt),
                Loop.range(0, COUNT).forEach(i -> {}))) {
            Object expected = engine.run(work.workers(2));
            for (int run = 0; run < 20; run++) {
                assertThat(briefly(work)).isEqualTo(expected);
            }
        }
    }

    @Test
    void reportsTheFirstFailureAndInterruptsLaterIterations() {
        CountDownLatch blocked = new CountDownLatch(1);
        CountDownLatch failed = new CountDownLatch(1);
        AtomicInteger open = new AtomicInteger();
        LoopWork<Integer> work = Loop.range(0, COUNT)
                .<AutoCloseable>withState(() -> {
                    open.incrementAndGet();
                    return open::decrementAndGet;
                })
                .forEach(it -> {
                    if (it.index() == 2_000) {
                        blocked.countDown();
                        try {
                            new CountDownLatch(1).await();
                        } finally {
                            failed.countDown();
                        }
                    } else if (it.index() == 1_000 || it.index() == 5) {
                        (it.index() == 5 ? failed : blocked).await();
                        throw new IllegalStateException();
                    }
                });

        assertThat(catchThrowableOfType(IterationException.class, () -> briefly(work))
                        .index())
                .isEqualTo(5);
        assertThat(open).hasValue(0);
    }
}
