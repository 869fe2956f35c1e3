package dev.weft.cluster.driver;

import static org.apache.pekko.remote.transport.ThrottlerTransportAdapter.blackholeThrottleMode;
import static org.apache.pekko.remote.transport.ThrottlerTransportAdapter.bothDirection;
import static org.apache.pekko.remote.transport.ThrottlerTransportAdapter.unthrottledThrottleMode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.typesafe.config.ConfigFactory;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Credential;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.config.MutualTls;
import dev.weft.cluster.node.ClusterNode;
import dev.weft.cluster.node.NodeResources;
import dev.weft.cluster.transport.Chunk;
import dev.weft.cluster.transport.Message;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.cluster.transport.Patience;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.remote.transport.ThrottlerTransportAdapter.SetThrottle;
import org.apache.pekko.remote.transport.ThrottlerTransportAdapter.ThrottleMode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Network faults that heal. In its test mode, Pekko drops what a system sends to a given address. */
@SuppressWarnings("deprecation")
class SplitTest {
    private static final String TEST_MODE = "pekko.remote.artery.advanced.test-mode";
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final MutualTls tls = new MutualTls(Credential.throwAway());
    private final ClusterSettings settings =
            new ClusterSettings(ConfigFactory.parseString("cluster.node.forget-after = 2s"));
    private final Queue<String> log = new ConcurrentLinkedQueue<>();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @BeforeAll
    static void enterTestMode() {
        System.setProperty(TEST_MODE, "on");
        ConfigFactory.invalidateCaches();
    }

    @AfterAll
    static void leaveTestMode() {
        System.clearProperty(TEST_MODE);
        ConfigFactory.invalidateCaches();
    }

    @AfterEach
    void stopAll() throws Exception {
        for (AutoCloseable one : started) {
            one.close();
        }
    }

    @Test
    void nodesThatHaveAllGivenEachOtherUpMergeAgain() {
        ClusterNode first = node();
        List<ClusterNode> nodes = List.of(first, node(first.address()), node(first.address()));
        await("one cluster", () -> eachCounts(nodes, 3));

        throttleAll(nodes, blackholeThrottleMode());
        await("three clusters", () -> eachCounts(nodes, 1));
        throttleAll(nodes, unthrottledThrottleMode());

        await("one cluster again", () -> eachCounts(nodes, 3));
    }

    /** Pekko does this to a peer that has been out of reach for minutes, also if it was this JVM that slept. */
    @Test
    void aDriverGetsBackNodesAfterAQuarantineByEitherSideOrBoth() {
        List<ClusterNode> nodes = List.of(node(), node(), node());
        ClusterClient driver = driver(nodes.stream().map(ClusterNode::address).toArray(Address[]::new));
        await("three nodes", () -> driver.roster.answering().size() == 3);
        List<Peer> before = driver.roster.answering();
        before.forEach(SplitTest::assertCarriesFrames);

        nodes.forEach(node -> throttle(node.transport(), driver.transport, blackholeThrottleMode()));
        nodes.subList(0, 2).forEach(node -> quarantine(driver.transport, node.transport()));
        nodes.subList(1, 3).forEach(node -> quarantine(node.transport(), driver.transport));
        await("the end of the sessions", () -> before.stream().allMatch(peer -> peer.lost));
        nodes.forEach(node -> throttle(node.transport(), driver.transport, unthrottledThrottleMode()));

        await("three nodes again", () -> driver.roster.answering().size() == 3);
        driver.roster.answering().forEach(SplitTest::assertCarriesFrames);
        assertThat(log).noneMatch(line -> line.contains("joins anew"));
    }

    @Test
    void aDriverFindsANodeThatOutlivesTheOnlyOneItWasGiven() {
        ClusterNode first = node();
        List<ClusterNode> nodes = List.of(first, node(first.address()));
        ClusterNode second = nodes.get(1);
        ClusterClient driver = driver(first.address());
        await(
                "two nodes",
                () -> eachCounts(nodes, 2) && driver.roster.answering().size() == 2);

        throttle(first.transport(), second.transport(), blackholeThrottleMode());
        throttle(second.transport(), driver.transport, blackholeThrottleMode());
        await(
                "a cluster of one",
                () -> driver.roster.answering().size() == 1
                        && driver.roster.silent().isEmpty());
        first.stop();
        throttle(second.transport(), driver.transport, unthrottledThrottleMode());

        await(
                "the second node",
                () -> driver.roster.answering().stream().anyMatch(peer -> peer.address.equals(second.address())));
    }

    private ClusterNode node(Address... contacts) {
        NodeResources resources = new NodeResources(1, 0, getClass().getClassLoader());
        started.push(resources);
        ClusterNode node = new ClusterNode(
                ClusterNode.SYSTEM_NAME, Endpoint.loopback(), List.of(contacts), settings, tls, resources, log::add);
        started.push(node::stop);
        return node;
    }

    private ClusterClient driver(Address... nodes) {
        ClusterClient driver = new ClusterClient(List.of(nodes), settings, tls, log::add);
        started.push(driver);
        return driver;
    }

    private static boolean eachCounts(List<ClusterNode> nodes, int members) {
        return nodes.stream()
                .allMatch(node ->
                        Cluster.get(node.transport().system).state().members().size() == members);
    }

    private static void throttleAll(List<ClusterNode> nodes, ThrottleMode mode) {
        nodes.forEach(one -> nodes.forEach(other -> throttle(one.transport(), other.transport(), mode)));
    }

    /** Not on a driver: a system that has once been throttled drops the answers to its handshakes with new peers. */
    private static void throttle(PacketTransport one, PacketTransport other, ThrottleMode mode) {
        one.artery.managementCommand(new SetThrottle(other.address, bothDirection(), mode));
    }

    private static void quarantine(PacketTransport by, PacketTransport peer) {
        by.artery.association(peer.address).quarantine("a test");
        assertThat(by.hasQuarantined(peer.address)).isTrue();
    }

    /** Frames take another way than greetings. A message that is longer than the window needs them in both directions. */
    private static void assertCarriesFrames(Peer peer) {
        Message ignored = new Message.Close(0);
        assertTimeoutPreemptively(
                PATIENCE,
                () -> peer.channel.send(ignored, out -> out.write(new byte[40 * Chunk.MOST_BYTES]), () -> true));
    }

    private void await(String what, BooleanSupplier condition) {
        assertThat(Patience.await(condition, PATIENCE))
                .as("%s, after %s", what, log)
                .isTrue();
    }
}
