package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;

@Timeout(60)
class JobTest {
    private final Weft weft =
            Weft.builder().threads(2).maxRunningJobs(4).maxQueuedJobs(2).build();
    private final Semaphore started = new Semaphore(0);

    @AfterEach
    void close() {
        weft.close();
    }

    private Work<Integer> blocked() {
        return Loop.range(0, 1).forEach(i -> {
            started.release();
            new CountDownLatch(1).await();
        });
    }

    private Work<Outputs> endless(String text) {
        return weft.script("print(\"go\")\n" + text).prepare().work().printTo(line -> started.release());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = 0; while (TRUE) x = x + 1",
                "X = matrix(1, 3, 3); while (TRUE) X = t(X) %*% X / 3",
                "R = matrix(0, 4, 1); parfor (i in 1:4, par=4) { x = 0; while (TRUE) x = x + i; R[i] = x }",
                "f = function(int n) return (int r) { if (n < 2) r = n else r = f(n - 1) + f(n - 2) }\nprint(f(90))"
            })
    void cancellingStopsAScript(String text) throws InterruptedException {
        Job<Outputs> job = weft.submit(endless(text));
        started.acquire();
        // Long enough for a scalar loop to have become bytecode.
        Thread.sleep(100);
        job.cancel();

        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }

    @Test
    void cancellingInterruptsABlockedLambdaEvenInAnInnerLoop() throws InterruptedException {
        Job<Integer> job = weft.submit(Loop.range(0, 2).forEach(i -> weft.run(blocked())));
        started.acquire(2);
        job.cancel();

        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
        assertThat(weft.run(Loop.range(0, 100)
                        .map(i -> Thread.currentThread().isInterrupted())
                        .workers(2)))
                .containsOnly(false);
    }

    @Test
    void cancellingEndsAWaitBetweenRetries() throws InterruptedException {
        Job<Integer> job = weft.submit(Loop.range(0, 1)
                .forEach(i -> {
                    started.release();
                    throw new IOException();
                })
                .retries(1, Duration.ofDays(1)));
        started.acquire();
        job.cancel();

        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }

    @Test
    void aDeadlineStopsAJobThatRunsAndOneThatWaitsForAThread() throws InterruptedException {
        assertThatThrownBy(() -> weft.run(blocked().deadline(Duration.ofMillis(20))))
                .isInstanceOf(DeadlineException.class);

        started.drainPermits();
        weft.submit(blocked());
        weft.submit(blocked());
        started.acquire(2);
        assertThat(weft.submit(blocked().deadline(Duration.ZERO)).result())
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withCauseInstanceOf(DeadlineException.class);
    }

    @Test
    void interruptingTheCallerCancelsItsJob() {
        Thread caller = Thread.currentThread();

        assertThatThrownBy(() -> weft.run(Loop.range(0, 1).forEach(i -> {
                    caller.interrupt();
                    new CountDownLatch(1).await();
                })))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aShortJobGetsThroughBetweenEndlessOnes() throws InterruptedException {
        weft.submit(endless("R = matrix(0, 2, 1); parfor (i in 1:2) { x = 0; while (TRUE) x = x + i; R[i] = x }"));
        weft.submit(endless("x = 0; while (TRUE) x = x + 1"));
        weft.submit(Loop.range(0, Integer.MAX_VALUE - 8).forEach(i -> Thread.sleep(1)));
        started.acquire(2);

        assertThat(weft.run(Loop.range(0, 1000).sum(i -> i).workers(2))).isEqualTo(499_500);
    }

    @Test
    void jobsTogetherComputeOnNoMoreThreadsThanTheBudgetHas() {
        AtomicInteger computing = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Work<Integer> work = Loop.range(0, 100)
                .forEach(i -> {
                    most.accumulateAndGet(computing.incrementAndGet(), Math::max);
                    LockSupport.parkNanos(200_000);
                    computing.decrementAndGet();
                })
                .workers(4);

        Stream.generate(() -> weft.submit(work)).limit(4).toList().forEach(Job::join);

        assertThat(most).hasValue(2);
    }

    @Test
    void refusesAJobPastTheQueueAndTakesOneOnceThereIsRoom() {
        List<Job<Integer>> jobs =
                Stream.generate(() -> weft.submit(blocked())).limit(6).toList();

        assertThatThrownBy(() -> weft.submit(blocked()))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("2 are queued");
        jobs.get(5).cancel();
        weft.submit(blocked());
        assertThat(weft.stats())
                .extracting(Stats::running, Stats::queued, Stats::cancelled, Stats::rejected)
                .containsExactly(4, 2, 1L, 1L);
    }

    @Test
    void aListenerHearsOfProgressOnTheWayAndAtTheEnd() {
        List<Progress> heard = new CopyOnWriteArrayList<>();

        weft.run(Loop.range(0, 100_000)
                .forEach(i -> {
                    if (heard.stream().noneMatch(progress -> progress.done() > 0)) {
                        Thread.sleep(1);
                    }
                })
                .onProgress(heard::add));

        assertThat(heard).extracting(Progress::done).isSorted().anyMatch(done -> done > 0 && done < 100_000);
        assertThat(heard).last().isEqualTo(new Progress(100_000, 100_000));
    }

    @Test
    void theCallersContextReachesBodiesAndMergersAndLeavesThemAfterwards() throws IOException {
        ThreadLocal<String> tenant = new ThreadLocal<>();
        ContextCarrier carrier = () -> {
            String captured = tenant.get();
            return () -> {
                tenant.set(captured);
                return tenant::remove;
            };
        };
        Supplier<String> context = () -> MDC.get("request") + " " + tenant.get() + " "
                + Thread.currentThread().getContextClassLoader().getName();
        Set<String> seen = ConcurrentHashMap.newKeySet();
        Work<Optional<Boolean>> work = Loop.range(0, 64)
                .reduce(i -> seen.add(context.get()), (a, b) -> seen.add(context.get()))
                .workers(4);
        ClassLoader own = Thread.currentThread().getContextClassLoader();

        try (Weft carrying = Weft.builder().threads(2).carry(carrier).build();
                URLClassLoader loader = new URLClassLoader("plugin", new URL[0], own)) {
            tenant.set("acme");
            MDC.put("request", "r1");
            Thread.currentThread().setContextClassLoader(loader);
            carrying.run(work);
            Thread.currentThread().setContextClassLoader(own);
            MDC.clear();
            tenant.remove();
            carrying.run(work);
        }

        assertThat(seen).containsExactlyInAnyOrder("r1 acme plugin", "null null " + own.getName());
    }

    @Test
    void aCarrierThatFailsFailsTheJob() {
        IllegalStateException broken = new IllegalStateException();
        try (Weft carrying = Weft.builder()
                .carry(() -> () -> {
                    throw broken;
                })
                .build()) {
            assertThatThrownBy(() -> carrying.run(Loop.range(0, 9).sum(i -> i))).hasCauseReference(broken);
        }
    }

    @Test
    void micrometerSeesTheOutcomes() {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        new WeftMetrics(weft, "engine", "test").bindTo(registry);

        weft.run(Loop.range(0, 70).sum(i -> i));
        assertThatThrownBy(() -> weft.run(Loop.range(0, 1).sum(i -> Math.floorDiv(1, i))))
                .hasCauseInstanceOf(ArithmeticException.class);

        assertThat(registry.get("weft.jobs")
                        .tags("outcome", "failed", "engine", "test")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
        assertThat(registry.get("weft.iterations").functionCounter().count()).isEqualTo(70);
        assertThat(registry.get("weft.job.duration").functionTimer().count()).isEqualTo(2);
    }
}
