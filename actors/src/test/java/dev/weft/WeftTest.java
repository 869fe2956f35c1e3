package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.pattern.StatusReply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;

@Timeout(60)
class WeftTest {
    private static Set<Thread> threads() {
        return new HashSet<>(Thread.getAllStackTraces().keySet());
    }

    @Test
    void closingCancelsJobsAndLeavesNoThread() throws InterruptedException {
        Set<Thread> before = threads();
        Weft weft = Weft.builder().threads(2).maxRunningJobs(1).build();
        weft.run(Loop.range(0, 100)
                .sum(i -> i)
                .workers(2)
                .deadline(Duration.ofDays(1))
                .onProgress(progress -> {}));
        CountDownLatch running = new CountDownLatch(1);
        Work<Integer> endless = Loop.range(0, 9).forEach(i -> {
            running.countDown();
            new CountDownLatch(1).await();
        });
        List<CompletionStage<Integer>> results =
                List.of(weft.submit(endless).result(), weft.submit(endless).result());
        running.await();

        weft.close();

        assertThat(threads())
                .filteredOn(thread -> !thread.getName().contains("junit"))
                .isSubsetOf(before);
        assertThat(results).allSatisfy(result -> assertThat(result).isCancelled());
        assertThatThrownBy(() -> weft.run(endless))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("closed");
        weft.close();
    }

    @SuppressWarnings("InfiniteRecursion") // Overflowing the stack is the point.
    private static int descend(int depth) {
        return 1 + descend(depth + 1) + (depth < 0 ? descend(0) : 0);
    }

    @Test
    void aRunawayJobFailsAlone() {
        try (Weft weft = Weft.builder()
                .threads(2)
                .memoryBytes(64 << 20)
                .stackBytes(2 << 20)
                .build()) {
            Function<String, Work<Outputs>> script =
                    text -> weft.script(text).prepare().work();

            assertThatThrownBy(() ->
                            weft.run(Loop.range(0, 8).sum(WeftTest::descend).workers(4)))
                    .hasCauseInstanceOf(StackOverflowError.class);
            assertThatThrownBy(() -> weft.run(script.apply("""
                            f = function(int n) return (int r) { r = f(n + 1) + 1 }
                            R = matrix(0, 4, 1)
                            parfor (i in 1:4, par=4) R[i] = f(i)
                            """)))
                    .isInstanceOf(ScriptException.class)
                    .hasMessageContaining("recurs");
            assertThatThrownBy(
                            () -> weft.run(script.apply("x = 1\nX = rand(rows=4000, cols=4000)\nprint(sum(X %*% X))")))
                    .hasMessageContaining("<script>:2")
                    .hasMessageContaining("memory budget of 64 MB");
            assertThatThrownBy(() -> weft.run(script.apply("s = \"ab\"; while (TRUE) s = s + s")))
                    .hasMessageContaining("memory budget");
            assertThat(weft.run(Loop.range(0, 4).sum(i -> i).workers(2))).isEqualTo(6);
        }
    }

    @Test
    void readsHoconAndNamesAWrongSetting() {
        Config config = ConfigFactory.parseString("weft { threads = 1, max-running-jobs = 1, max-queued-jobs = 0 }");
        try (Weft weft = Weft.builder(config).build()) {
            Work<Integer> blocked = Loop.range(0, 1).forEach(i -> new CountDownLatch(1).await());
            weft.submit(blocked);
            assertThatThrownBy(() -> weft.submit(blocked)).isInstanceOf(RejectedExecutionException.class);
        }
        assertThatThrownBy(() -> Weft.builder(ConfigFactory.parseString("weft.thraeds = 1")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("threads");
        assertThatThrownBy(() -> Weft.builder(ConfigFactory.parseString("weft.threads = 0")))
                .hasMessageContaining("weft.threads")
                .hasMessageContaining("at least 1");
    }

    @Test
    void putsUpWithAnUnknownSystemProperty() {
        System.setProperty("weft.home", "elsewhere");
        ConfigFactory.invalidateCaches();
        try (Weft weft = Weft.create()) {
            assertThat(weft.run(Loop.range(0, 3).sum(i -> i))).isEqualTo(3);
        } finally {
            System.clearProperty("weft.home");
            ConfigFactory.invalidateCaches();
        }
    }

    @Test
    void theSampleConfigurationIsValid() {
        Config sample = ConfigFactory.parseFile(Path.of("../conf/embedded.conf").toFile());

        assertThat(sample.hasPath("weft.threads")).isTrue();
        Weft.builder(sample).build().close();
    }

    @Test
    void servesAHostThatIsAnActorSystemAndLeavesItRunning() throws InterruptedException {
        ActorTestKit kit = ActorTestKit.create();
        try {
            try (Weft weft = Weft.builder().threads(2).actorSystem(kit.system()).build()) {
                ActorRef<WeftActor.Command> actor = kit.spawn(WeftActor.create(weft));
                TestProbe<StatusReply<Double>> probe = kit.createTestProbe();
                Duration patience = Duration.ofSeconds(30);

                MDC.put("request", "5");
                actor.tell(new WeftActor.Submit<>(
                        Loop.range(0, 4)
                                .sum(i -> Integer.parseInt(MDC.get("request")))
                                .workers(2),
                        probe.ref()));
                MDC.clear();
                assertThat(probe.receiveMessage(patience).getValue()).isEqualTo(20);

                Semaphore events = new Semaphore(0);
                Work<Double> blocked = Loop.range(0, 1).sum(i -> {
                    try {
                        events.release();
                        return new LinkedBlockingQueue<Double>().take();
                    } finally {
                        events.release();
                    }
                });
                actor.tell(new WeftActor.Submit<>(blocked, probe.ref()));
                events.acquire();
                actor.tell(new WeftActor.Cancel(probe.ref()));
                assertThat(probe.receiveMessage(patience).getError()).isInstanceOf(CancellationException.class);

                actor.tell(new WeftActor.Submit<>(blocked, probe.ref()));
                events.acquire(2);
                probe.stop();
                events.acquire();
            }
            assertThat(kit.system().getWhenTerminated()).isNotDone();
        } finally {
            kit.shutdownTestKit();
        }
    }

    @Test
    void aLoopGetsTheSeatThatTheJobBeforeItHasYetToGiveBack() {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch both = new CountDownLatch(2);
        AtomicBoolean first = new AtomicBoolean(true);
        // Has the first job's thread keep its permit, after that job has ended, until the second is under way.
        ContextCarrier lingering = () -> first.getAndSet(false) ? () -> begun::await : () -> () -> {};

        try (Weft weft = Weft.builder().threads(2).carry(lingering).build()) {
            weft.run(Loop.range(0, 1).forEach(i -> {}));
            List<Boolean> met = weft.run(Loop.range(0, 2).map(i -> {
                begun.countDown();
                both.countDown();
                return both.await(20, TimeUnit.SECONDS);
            }));

            assertThat(met).containsExactly(true, true);
        }
    }

    @Test
    void anActorSystemThatCannotStartFailsTheBuildAndLeavesNoThread() {
        Weft.Builder builder = Weft.builder();
        Set<Thread> before = threads();
        System.setProperty("pekko.version", "0.0.1");
        ConfigFactory.invalidateCaches();
        try {
            assertThatThrownBy(builder::build)
                    .isInstanceOf(WeftException.class)
                    .hasMessageContainingAll("actor system cannot start", "0.0.1", "reference.conf");
        } finally {
            System.clearProperty("pekko.version");
            ConfigFactory.invalidateCaches();
        }
        assertThat(threads())
                .filteredOn(thread -> thread.getName().startsWith("weft"))
                .isSubsetOf(before);
    }

    @Test
    void aHostsActorSystemThatHasStoppedFailsTheBuild() {
        ActorTestKit kit = ActorTestKit.create();
        kit.shutdownTestKit();

        assertThatThrownBy(Weft.builder().actorSystem(kit.system())::build)
                .isInstanceOf(WeftException.class)
                .hasMessageContaining("has terminated");
    }
}
