package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Many host threads share an engine. {@code -Dsoak.jobs} sets how many jobs they run. */
class MixedJobsTest {
    private static final int JOBS = Integer.getInteger("soak.jobs", 4_000);
    private static final int HOSTS = 32;
    private static final int ROUNDS = 5;
    private static final int THREADS = 2;
    private static final int RUNNING_JOBS = 16;

    /** Each running job may have a waiting thread for each permit, and each host one for its call-back. */
    private static final int MOST_THREADS = RUNNING_JOBS * (THREADS + 1) + HOSTS + 32;

    private final Weft weft =
            Weft.builder().threads(THREADS).maxRunningJobs(RUNNING_JOBS).build();
    private final PreparedScript squares =
            weft.script("""
            R = matrix(0, n, 1)
            total = 0
            parfor (i in 1:n) {
              if (i == bad) { stop("bad " + i) }
              R[i, 1] = i * i
              total += i
            }
            """).inputs("n", "bad").outputs("R", "total").prepare();
    private final PreparedScript endless =
            weft.script("x = 0\nwhile (TRUE) { x = x + 1 }").prepare();

    @Test
    @Timeout(600)
    void everyResultIsRightAndNothingGrows() throws Exception {
        ExecutorService hosts = Executors.newFixedThreadPool(HOSTS);
        List<Long> heaps = new ArrayList<>();
        int threadsBefore = ManagementFactory.getThreadMXBean().getThreadCount();
        try (weft) {
            for (int round = 0; round < ROUNDS; round++) {
                long started = System.nanoTime();
                List<Callable<Void>> jobs = IntStream.range(round * JOBS / ROUNDS, (round + 1) * JOBS / ROUNDS)
                        .<Callable<Void>>mapToObj(job -> () -> run(job))
                        .toList();
                for (Future<Void> job : hosts.invokeAll(jobs)) {
                    job.get();
                }
                double seconds = (System.nanoTime() - started) / 1e9;
                System.gc();
                heaps.add(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
                int threads = ManagementFactory.getThreadMXBean().getThreadCount() - threadsBefore - HOSTS;
                System.out.printf(
                        Locale.ROOT,
                        "%,d jobs: heap %.1f MB, %d engine threads, %,.0f jobs/s%n",
                        (round + 1) * JOBS / ROUNDS,
                        heaps.get(round) / 1e6,
                        threads,
                        jobs.size() / seconds);
                assertThat(threads).isLessThan(MOST_THREADS);
            }
            Stats stats = weft.stats();
            assertThat(stats.running() + stats.queued()).isZero();
            assertThat(stats.failed() + stats.cancelled()).isEqualTo(JOBS / 10);
            assertThat(heaps.get(ROUNDS - 1) - heaps.get(1)).isLessThan(3_000_000);
        } finally {
            hosts.shutdownNow();
        }
    }

    private Void run(int job) {
        SplittableRandom random = new SplittableRandom(job);
        int n = 1 + random.nextInt(200);
        if (job % 10 == 9) {
            spoil(random.nextInt(6), n, random);
        } else {
            succeed(random.nextInt(6), n);
        }
        return null;
    }

    private void succeed(int kind, int n) {
        double triangle = n * (n - 1) / 2.0;
        switch (kind) {
            case 0 -> assertThat(weft.run(Loop.range(0, 500 * n).sum(i -> i))).isEqualTo(250.0 * n * (500 * n - 1));
            case 1 ->
                assertThat(weft.run(Loop.range(0, n).map(i -> "n" + i).workers(3)))
                        .isEqualTo(IntStream.range(0, n).mapToObj(i -> "n" + i).toList());
            case 2 ->
                assertThat(weft.submit(Loop.range(0, n).reduce(i -> i, Integer::sum))
                                .result()
                                .toCompletableFuture()
                                .join())
                        .contains((int) triangle);
            case 3 ->
                assertThat(weft.run(Loop.range(0, 3)
                                .sum(i -> weft.run(Loop.range(0, n).sum(j -> j)))))
                        .isEqualTo(3 * triangle);
            default -> {
                Work<Outputs> work = squares.work().with("n", n).with("bad", 0);
                Outputs outputs = weft.run(kind == 4 ? work : work.workers(2));
                assertThat(outputs.get("total").asDouble()).isEqualTo(triangle + n);
                assertThat(outputs.get("R").asMatrix().toArray())
                        .isEqualTo(IntStream.rangeClosed(1, n)
                                .mapToDouble(i -> i * i)
                                .toArray());
            }
        }
    }

    private void spoil(int kind, int n, SplittableRandom random) {
        int bad = random.nextInt(n);
        switch (kind) {
            case 0 ->
                assertThat(catchThrowableOfType(
                                        IterationException.class,
                                        () -> weft.run(Loop.range(0, n)
                                                .sum(i -> Math.floorDiv(1, i >= bad ? 0 : 1))
                                                .workers(2)))
                                .index())
                        .isEqualTo(bad);
            case 1 ->
                assertThat(catchThrowableOfType(
                                        ScriptException.class,
                                        () -> weft.run(
                                                squares.work().with("n", n).with("bad", bad + 1)))
                                .iteration())
                        .hasValue(bad + 1);
            case 2 ->
                assertThatThrownBy(() -> weft.run(endless.work().deadline(Duration.ofMillis(2))))
                        .isInstanceOf(DeadlineException.class);
            default -> {
                Work<?> work = kind == 3 ? endless.work() : Loop.range(0, n).forEach(i -> Thread.sleep(60_000));
                Job<?> job = weft.submit(work);
                LockSupport.parkNanos(random.nextInt(2_000_000));
                job.cancel();
                assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
            }
        }
    }
}
