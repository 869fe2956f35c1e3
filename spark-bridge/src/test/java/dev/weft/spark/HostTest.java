package dev.weft.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.IterationException;
import dev.weft.Job;
import dev.weft.Loop;
import dev.weft.LoopWork;
import dev.weft.Mode;
import dev.weft.Outputs;
import dev.weft.Progress;
import dev.weft.RangeLoop;
import dev.weft.Weft;
import dev.weft.Work;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Protocol;
import dev.weft.spark.task.ExecutorState;
import dev.weft.spark.task.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.spark.scheduler.SparkListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** An engine inside a program that has its own Spark context. */
@ExtendWith(Rig.Shared.class)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostTest {
    private static final int ITERATIONS = 200;

    private final Rig rig;
    private final Weft weft;

    /** The attempts of Spark's tasks that have started. */
    private final Queue<Long> attempts = new ConcurrentLinkedQueue<>();

    private final SparkListener listener = new SparkListener() {
        @Override
        public void onTaskStart(org.apache.spark.scheduler.SparkListenerTaskStart start) {
            attempts.add(start.taskInfo().taskId());
        }
    };

    HostTest(Rig rig) {
        this.rig = rig;
        this.weft = Weft.builder().use(SparkHost.of(rig.spark)).build();
        rig.spark.sc().addSparkListener(listener);
    }

    @AfterEach
    void leavesTheContextRunningAndEmpty() {
        weft.close();
        rig.spark.sc().removeSparkListener(listener);

        assertThat(rig.spark.getPersistentRDDs()).isEmpty();
        assertThat(rig.spark.parallelize(List.of(1, 2), 1).count()).isEqualTo(2);
    }

    @Test
    void runsALambdaLoopAsSparkTasks() {
        double[] weights = new SplittableRandom(1).doubles(10_000).toArray();
        LoopWork<Double> sum = Loop.range(0, weights.length).sum(i -> Math.sqrt(weights[i]));
        List<Progress> progress = new CopyOnWriteArrayList<>();

        assertThat(weft.run(sum.mode(Mode.REMOTE_SPARK).onProgress(progress::add)))
                .isEqualTo(weft.run(sum));
        await(() -> attempts.size() == 2);
        assertThat(progress).last().isEqualTo(new Progress(10_000, 10_000));
    }

    @Test
    void reportsTheFirstFailureOfALambda() {
        Work<Double> failing =
                Loop.range(0, 100).sum(i -> Math.floorDiv(1, i % 40 - 7)).mode(Mode.REMOTE_SPARK);

        assertThatThrownBy(() -> weft.run(failing))
                .isInstanceOfSatisfying(
                        IterationException.class,
                        thrown -> assertThat(thrown.index()).isEqualTo(7))
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aLateWriteToACapturedArrayFailsTheJob() {
        double[] large = new double[1_000_000];
        RangeLoop range = Loop.range(0, 50);

        assertThatThrownBy(() ->
                        weft.run(range.forEach(i -> large[i] = i == 49 ? 1 : 0).mode(Mode.REMOTE_SPARK)))
                .hasMessageContaining("changed a double[]");
        assertThatThrownBy(() -> weft.run(range.withState(() -> (AutoCloseable) () -> large[0] = 1)
                        .forEach(it -> {})
                        .mode(Mode.REMOTE_SPARK)))
                .hasMessageContaining("changed a double[]");
    }

    @Test
    void releasesAnRddWhenTheRunEnds() {
        List<Integer> cached = new ArrayList<>();

        weft.run(weft.script(
                        "X = rand(rows=9, cols=9); s = 0; parfor (i in 1:9, mode=REMOTE_SPARK_DP) s += sum(X[i, ]); print(s)")
                .prepare()
                .work()
                .printTo(line -> cached.add(rig.spark.getPersistentRDDs().size())));

        assertThat(cached).containsExactly(1);
        assertThat(rig.spark.getPersistentRDDs()).isEmpty();
    }

    @Test
    void printsArriveWhileATaskRunsAndCancellingFreesSparksCores() throws InterruptedException {
        CountDownLatch printed = new CountDownLatch(1);
        Job<Outputs> job = weft.submit(weft.script("parfor (i in 1:2, mode=REMOTE_SPARK) { print(i); while (TRUE) {} }")
                .prepare()
                .work()
                .printTo(line -> printed.countDown()));

        printed.await();
        job.cancel();

        assertThatThrownBy(job::join).isInstanceOf(CancellationException.class);
    }

    @Test
    void aRetriedTaskCountsOnce(@TempDir Path folder) {
        Job<Double> job = killBothTasksMidway(folder, gatedSum(folder).repeatable());

        assertThat(job.join()).isEqualTo(ITERATIONS * (ITERATIONS - 1) / 2.0);
        assertThat(job.progress().done()).isEqualTo(ITERATIONS);
    }

    @Test
    void aLoopWithEffectsIsNotRetried(@TempDir Path folder) throws IOException {
        Job<Double> job = killBothTasksMidway(folder, gatedSum(folder));

        assertThatThrownBy(job::join)
                .hasMessageContaining("was lost with its iterations")
                .hasMessageContaining("repeatable");
        assertThat(Files.readAllLines(folder.resolve("started"))).isNotEmpty().doesNotHaveDuplicates();
    }

    /** Each iteration notes its start, and those of the second half wait for a file. */
    private static LoopWork<Double> gatedSum(Path folder) {
        String place = folder.toString();
        return Loop.range(0, ITERATIONS).sum(i -> {
            Files.writeString(
                    Path.of(place, "started"), i + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            while (i >= ITERATIONS / 2 && !Files.exists(Path.of(place, "open"))) {
                Files.writeString(Path.of(place, "waiting"), "");
                Thread.sleep(5);
            }
            return i;
        });
    }

    private Job<Double> killBothTasksMidway(Path folder, LoopWork<Double> loop) {
        Job<Double> job = weft.submit(loop.mode(Mode.REMOTE_SPARK));
        await(() -> Files.exists(folder.resolve("waiting")) && attempts.size() == 2);
        List.copyOf(attempts).forEach(attempt -> rig.spark.sc().killTaskAttempt(attempt, false, "a test"));
        await(() -> job.isDone() || attempts.size() == 4);
        assertThat(folder.resolve("open").toFile().mkdir()).isTrue();
        return job;
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(5_000_000);
        }
    }

    @Test
    void refusesAnExecutorWithOtherArithmetic() {
        ExecutorState.Address address = new ExecutorState.Address(
                "none", new Protocol(Protocol.VERSION, Protocol.RELEASE, 0), true, rig.spark.broadcast(new Memo<>()));

        assertThatThrownBy(() ->
                        Session.run(() -> rig.spark.parallelize(List.of(1), 1).foreach(one -> address.open())))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("is refused: the other JVM's arithmetic gives other bits");
    }

    @Test
    void refusesAnExecutorOfAnotherReleaseWhateverItsArithmetic() {
        ExecutorState.Address address = new ExecutorState.Address(
                "none", new Protocol(Protocol.VERSION, "9.9.9", 0), false, rig.spark.broadcast(new Memo<>()));

        assertThatThrownBy(() ->
                        Session.run(() -> rig.spark.parallelize(List.of(1), 1).foreach(one -> address.open())))
                .hasMessageContainingAll("is refused", "9.9.9", "same release");
    }

    @Test
    void saysHowToShareTheContextThatExists() {
        try (Weft other = Weft.create()) {
            assertThatThrownBy(() -> other.run(Loop.range(0, 2).sum(i -> i).mode(Mode.REMOTE_SPARK)))
                    .hasMessageContaining("SparkHost.of");
        }
    }
}
