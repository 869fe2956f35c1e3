package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.internal.loop.LambdaPlanner;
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

    private final Weft weft = Weft.builder().threads(3).build();
    private final LambdaPlanner planner = new LambdaPlanner(3, weft.engine.nanosPerIteration);

    @AfterEach
    void close() {
        weft.close();
    }

    private <R> R briefly(LoopWork<R> work) {
        planner.measured(work.loop, 10_000L * COUNT);
        assertThat(planner.planIfBrief(work.loop, null)).isNotNull();
        return weft.run(work);
    }

    @Test
    void givesWhatTheActorsGive() {
        for (LoopWork<?> work : List.<LoopWork<?>>of(
                Loop.range(0, COUNT).sum(i -> Math.sin(i) * 1e9),
                Loop.range(0, COUNT).reduce(i -> i + ",", String::concat),
                Loop.range(0, COUNT).mapToDouble(Math::sqrt),
                Loop.range(0, COUNT).forEach(i -> {}))) {
            Object expected = weft.run(work.workers(2));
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
