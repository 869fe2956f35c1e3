package dev.weft.tests.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.weft.DeadlineException;
import dev.weft.Job;
import dev.weft.Loop;
import dev.weft.LoopWork;
import dev.weft.Mode;
import dev.weft.Weft;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.actors.remote.Remotes;
import dev.weft.exec.run.RunSettings;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.remote.ContentMemo;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Loops on two nodes that the engine starts for itself. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
class ClusterTest {
    private final ThreadBudget budget = new ThreadBudget(2);
    private final ActorHome actors = new ActorHome();
    private final Remotes remotes = new Remotes(
            module -> getClass().getClassLoader(),
            () -> new RemoteProvider.Driver(
                    ConfigFactory.empty(),
                    budget,
                    actors,
                    Merger.Placement::plain,
                    new Wire(),
                    List.of(),
                    message -> {}));
    private final Engine engine = new Engine(2);

    @AfterAll
    void stop() {
        remotes.close();
        actors.close();
        budget.close();
        engine.close();
    }

    private RunSettings.Builder onCluster(RunSettings.Builder settings) {
        return remotes.addTo(settings, Set.of()).mode(ParforOptions.Mode.CLUSTER);
    }

    @ParameterizedTest
    @MethodSource("dev.weft.tests.remote.PortableCasesTest#cases")
    void givesTheLocalOutcome(String name, @TempDir Path scratch) throws IOException {
        assertThat(PortableCasesTest.run(engine, name, scratch, this::onCluster))
                .isEqualTo(PortableCasesTest.run(engine, name, scratch, settings -> settings));
    }

    @Test
    void nodesFormGroups(@TempDir Path scratch) {
        PortableCasesTest.assertGroupsFormElsewhere(engine, scratch, this::onCluster);
    }

    /** The bytes that each loop of the script sent, in the order of their lines. */
    private List<Long> bytesSent(String script) {
        List<String> log = new ArrayList<>();
        assertThat(engine.run(script, settings -> onCluster(settings).stats(1).log(log::add)))
                .isEqualTo(engine.run(script, settings -> settings));
        return Pattern.compile("elsewhere: \\{\\S+=\\d+.*sent to nodes: (\\d+)")
                .matcher(String.join("\n", log))
                .results()
                .map(found -> Long.parseLong(found.group(1)))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1|X[i, ]|2000",
                "2|X[, i]|1000",
                "3|X[(4 * i - 3):(4 * i), ]|500",
                "4|X[, (2 * i - 1):(2 * i)]|500"
            })
    void aPartitionedInputTravelsAboutOnceAndThenNoMore(int seed, String slice, int count) {
        List<Long> sent = bytesSent("""
                X = rand(rows=2000, cols=1000, seed=%1$d); R = matrix(0, %3$d, 1); s = 0
                parfor (i in 1:%3$d) R[i] = sum(%2$s)
                parfor (i in 1:%3$d) s += max(%2$s)
                print(sum(R) + " " + s)
                """.formatted(seed, slice, count));

        assertThat(sent.get(0)).isBetween(16_000_000L, 20_000_000L);
        assertThat(sent.get(1)).isZero();
    }

    @Test
    void anInputIsHashedOnceForAsLongAsNoLoopAroundChangesIt() {
        String script = """
                X = rand(rows=300, cols=300, seed=3); Y = X + 1; s = 0
                for (outer in 1:2) {
                  X[1, 1] = outer
                  for (inner in 1:3) {
                    Y[1, 1] = inner
                    parfor (i in 1:300) s += sum(X[i, ]) * sum(Y)
                  }
                }
                print(s)
                """;
        Map<String, Set<ContentMemo>> seen = new HashMap<>();
        LoopBackend watching = (job, schedule, cancellation) -> {
            job.shipment()
                    .inputs()
                    .forEach(input -> seen.computeIfAbsent(input.name(), name -> new HashSet<>())
                            .add(input.memo()));
            return remotes.backend(ParforOptions.Mode.CLUSTER).run(job, schedule, cancellation);
        };

        assertThat(engine.run(script, settings -> onCluster(settings).backend(ParforOptions.Mode.CLUSTER, watching)))
                .isEqualTo(engine.run(script, settings -> settings));
        assertThat(seen.get("X")).hasSize(2);
        assertThat(seen.get("Y")).hasSize(6);
    }

    @Test
    void aWholeInputTravelsAgainOnlyOnceItHasChanged() {
        List<Long> sent = bytesSent("""
                X = rand(rows=300, cols=300, seed=9); s = 0
                parfor (i in 1:40, par=2, taskpartitioner=STATIC) s += sum(X * i)
                parfor (i in 1:40, par=2, taskpartitioner=STATIC) s += sum(X + i)
                X[1, 1] = 5
                parfor (i in 1:40, par=2, taskpartitioner=STATIC) s += sum(X / i)
                print(s)
                """);

        assertThat(sent).map(bytes -> bytes / 720_000).containsExactly(2L, 0L, 2L);
    }

    @Test
    void aTraceIsTheLocalOneAndTheProfileAndTheReportNameTheNodes(@TempDir Path folder) throws IOException {
        String script =
                "X = rand(rows=40, cols=9); R = X; parfor (i in 1:40, profile=1) R[i, ] = X[i, ] * rand(); write(R, 'r')";
        Path trace = folder.resolve("r.lineage");
        Outcome.of(folder, "-s", script, "-seed", "1", "-lineage");
        String local = Files.readString(trace);
        Files.delete(trace);

        Outcome remote =
                Outcome.of(folder, "-s", script, "-seed", "1", "-lineage", "--mode", "cluster", "--report", "run.html");

        assertThat(trace).hasContent(local);
        assertThat(remote.err()).containsPattern("worker 1: .* on 127.0.0.1:");
        assertThat(folder.resolve("run.html")).content(UTF_8).contains("127.0.0.1:");
    }

    @Test
    void anEngineRunsJavaLoopsOnItsOwnNodesForSeveralCallersAndLeavesNoThread() {
        Set<Thread> before = new HashSet<>(Thread.getAllStackTraces().keySet());
        double[] weights = new Random(1).doubles(50_000).toArray();
        LoopWork<Double> work = Loop.range(0, weights.length)
                .withRandom()
                .sum(it -> weights[it.index()] * it.random().nextGaussian());
        try (Weft weft = Weft.builder().threads(2).build()) {
            List<Job<Double>> jobs = LongStream.range(0, 4)
                    .mapToObj(seed -> weft.submit(work.seed(seed).mode(Mode.CLUSTER)))
                    .toList();

            for (int seed = 0; seed < jobs.size(); seed++) {
                assertThat(jobs.get(seed).join()).isEqualTo(weft.run(work.seed(seed)));
            }
            assertThatThrownBy(() -> weft.run(Loop.range(0, 9)
                            .forEach(i -> new CountDownLatch(1).await())
                            .mode(Mode.CLUSTER)
                            .deadline(Duration.ofMillis(300))))
                    .isInstanceOf(DeadlineException.class);
        }

        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .extracting(Thread::getName)
                .isEmpty();
    }
}
