package dev.weft.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.Job;
import dev.weft.Loop;
import dev.weft.Mode;
import dev.weft.Outputs;
import dev.weft.ScriptWork;
import dev.weft.Weft;
import dev.weft.tests.Outcome;
import dev.weft.tests.StartsProcesses;
import dev.weft.tests.WeftProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes in JVMs of their own, which are killed, frozen, added and stopped while a loop runs on them. */
@StartsProcesses
class ClusterFaultsTest {
    /** Past the 20th, iterations are slow until the test opens a gate, so every fault strikes in the middle of the loop. */
    private static final String SCRIPT = """
            X = rand(rows=400, cols=300)
            R = matrix(0, nrow(X), 1)
            total = 0
            parfor (i in 1:nrow(X), taskpartitioner=FIXED, tasksize=7) {
              print("row " + i)
              until = time() + 5e8 * (i > 20) * (as.scalar(read($gate + i, format="csv")) == 0)
              while (time() < until) x = 0
              R[i] = sum(X[i, ] * rand(rows=1, cols=300))
              total += 1 / as.scalar(X[i, 1])
            }
            print(sum(R * seq(1, 400)) + " " + total)
            """;

    @TempDir
    Path folder;

    private final List<AutoCloseable> started = new ArrayList<>();
    private final BlockingQueue<String> printed = new LinkedBlockingQueue<>();
    private final List<String> lines = new ArrayList<>();
    private Path credential;
    private Path gate;
    private Weft weft;

    @BeforeEach
    void shutGate() throws IOException {
        credential = folder.resolve("cluster.pem");
        gate = Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("gate.csv"), "0\n");
        // A node fetches each path only once.
        for (int row = 1; row <= 400; row++) {
            Files.createSymbolicLink(Path.of(gate.toString() + row), gate);
        }
    }

    @AfterEach
    void stopAll() throws Exception {
        Collections.reverse(started);
        for (AutoCloseable one : started) {
            one.close();
        }
    }

    private WeftProcess node(String... more) {
        WeftProcess node = WeftProcess.node(credential, more);
        started.add(node);
        return node;
    }

    private List<WeftProcess> cluster(int size) {
        List<WeftProcess> nodes = new ArrayList<>(List.of(node()));
        while (nodes.size() < size) {
            nodes.add(node("--cluster", nodes.get(0).address()));
        }
        nodes.forEach(WeftProcess::address);
        nodes.get(0).awaitLine(size + " nodes");
        return nodes;
    }

    private void connect(WeftProcess node, String settings) {
        Config config = ConfigFactory.parseString(settings)
                .withFallback(ConfigFactory.parseMap(Map.of("weft.cluster.credential", credential.toString())));
        weft = Weft.builder(config)
                .cluster(node.address())
                .allowRead(gate.getParent())
                .build();
        started.add(weft);
    }

    private ScriptWork work() {
        return weft.script(SCRIPT).argument("gate", gate.toString()).prepare().work();
    }

    private Job<Outputs> startUpToTheGate() throws InterruptedException {
        Job<Outputs> job = weft.submit(work().printTo(printed::add).seed(5).mode(Mode.CLUSTER));
        while (!lines.contains("row 21")) {
            lines.add(printed.take());
        }
        return job;
    }

    private void assertEndsWithTheLocalBits(Job<Outputs> job) throws IOException {
        Files.move(Files.writeString(gate.resolveSibling("open"), "1\n"), gate, StandardCopyOption.ATOMIC_MOVE);
        job.join();
        printed.drainTo(lines);
        List<String> local = new ArrayList<>();
        weft.run(work().printTo(local::add).seed(5).mode(Mode.LOCAL));
        assertThat(lines).hasSize(401).isEqualTo(local);
    }

    private Outcome status(WeftProcess node, Path with) {
        return Outcome.of(folder, "status", "--cluster", node.address(), "--credential", with.toString());
    }

    /** Until the node's own row in the status shows it up, with so many loops. */
    private String awaitLoops(WeftProcess node, int loops) {
        Pattern row = Pattern.compile(Pattern.quote(node.address()) + " +up +1 +\\d+ +" + loops + " ");
        return Stream.generate(() -> status(node, credential).out())
                .filter(table -> row.matcher(table).find())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void survivesTheLossOfANodeAndThenOfTheSeed() throws Exception {
        List<WeftProcess> nodes = cluster(3);
        connect(nodes.get(0), "");
        Job<Outputs> job = startUpToTheGate();
        awaitLoops(nodes.get(2), 1);

        nodes.get(1).close();
        nodes.get(0).close();

        assertEndsWithTheLocalBits(job);
        nodes.get(2).awaitLine("1 node.");
        assertThat(awaitLoops(nodes.get(2), 0).lines()).hasSize(2);
    }

    @Test
    void aFrozenNodeLosesItsWorkAndComesBackWhenItThaws() throws Exception {
        List<WeftProcess> nodes = cluster(2);
        connect(nodes.get(0), "");
        Job<Outputs> job = startUpToTheGate();
        awaitLoops(nodes.get(1), 1);

        nodes.get(1).signal("STOP");
        nodes.get(0).awaitLine("1 node.");
        nodes.get(1).signal("CONT");
        nodes.get(0).awaitLine("2 nodes");
        awaitLoops(nodes.get(1), 1);
        nodes.get(0).close();

        assertEndsWithTheLocalBits(job);
    }

    @Test
    void aNodeThatJoinsMidLoopGetsWork() throws Exception {
        WeftProcess first = node();
        connect(first, "");
        Job<Outputs> job = startUpToTheGate();

        awaitLoops(node("--cluster", first.address()), 1);
        first.close();

        assertEndsWithTheLocalBits(job);
    }

    @Test
    void aNodeThatIsToldToStopHandsBackEvenWorkThatMayNotRunTwice() throws Exception {
        List<WeftProcess> nodes = cluster(2);
        connect(nodes.get(0), "");
        String log = folder.resolve("runs").toString();
        String hurry = folder.resolve("hurry").toString();
        Job<Integer> job = weft.submit(Loop.range(0, 3000)
                .forEach(i -> {
                    Files.writeString(Path.of(log), i + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                    Thread.sleep(Files.exists(Path.of(hurry)) ? 0 : 100);
                })
                .mode(Mode.CLUSTER));
        awaitLoops(nodes.get(1), 1);

        nodes.get(1).signal("TERM");

        assertThat(nodes.get(1).awaitLine("has left")).isEqualTo("This node has left.");
        assertThat(nodes.get(1).awaitExit()).isZero();
        Files.createFile(Path.of(hurry));
        assertThat(job.join()).isEqualTo(3000);
        assertThat(Files.readAllLines(Path.of(log))).hasSize(3000).doesNotHaveDuplicates();
    }

    @Test
    void aNodeDropsTheWorkOfADeadDriverAndServesNoStranger() throws Exception {
        WeftProcess node = node();
        WeftProcess driver = new WeftProcess(
                "-s",
                "parfor (i in 1:4) { print(\"spinning\"); x = 0; while (TRUE) x = x + i }",
                "--mode",
                "cluster",
                "--cluster",
                node.address(),
                "--credential",
                credential.toString());
        started.add(driver);
        driver.awaitLine("spinning");
        awaitLoops(node, 1);

        driver.close();
        awaitLoops(node, 0);

        Path other = folder.resolve("other.pem");
        WeftProcess stranger = WeftProcess.node(other, "--cluster", node.address());
        started.add(stranger);
        assertThat(stranger.awaitLine("error:")).contains("does not hold the credential");
        assertThat(stranger.awaitExit()).isEqualTo(1);
        assertThat(status(node, other).err()).contains("does not hold the credential");
        assertThat(awaitLoops(node, 0).lines()).hasSize(2);
    }

    @Test
    void failsClearlyOnceNoNodeIsLeftAndAtOnceIfItsWorkMayNotRunAgain() throws Exception {
        WeftProcess node = node();
        connect(node, "weft.cluster.wait-for-nodes = 6s");
        Job<Outputs> script = startUpToTheGate();
        Job<Integer> effects = weft.submit(
                Loop.range(0, 9).forEach(i -> new CountDownLatch(1).await()).mode(Mode.CLUSTER));
        awaitLoops(node, 2);

        node.close();

        assertThatThrownBy(effects::join)
                .hasMessageContaining("was lost while it ran iterations that may not run again");
        assertThatThrownBy(script::join)
                .hasMessageContaining("has had no node for 6 s")
                .hasMessageContaining("<script>:4");
    }
}
