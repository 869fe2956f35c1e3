package dev.weft.cluster.driver;

import dev.weft.actors.ActorSystems;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Credential;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.config.MutualTls;
import dev.weft.cluster.node.ClusterNode;
import dev.weft.cluster.transport.Message;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.cluster.transport.Patience;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ComputeThreads;
import dev.weft.runtime.threads.ThreadBudget;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.pekko.actor.Address;

/** A driver's connection to a cluster, which all its loops share. */
public final class ClusterClient implements Roster.Listener, AutoCloseable {

    private static final Duration BEFORE_ASKING_WHY = Duration.ofSeconds(2);

    final ClusterSettings settings;
    final ComputeThreads io = new ComputeThreads("weft-cluster-io", ThreadBudget.STACK_BYTES);
    public final Roster roster;
    final PacketTransport transport;

    private final List<Address> named;
    private final MutualTls tls;
    private final Map<Long, Roster.Listener> loops = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private volatile boolean reached;

    /** It starts to look for nodes, and does not wait for them. */
    public ClusterClient(List<Address> named, ClusterSettings settings, MutualTls tls, Consumer<String> log) {
        this.named = named;
        this.settings = settings;
        this.tls = tls;
        this.transport = new PacketTransport(
                ActorSystems.uniqueName(), "remote", settings.driverEndpoint(Endpoint.of(named.get(0))), tls);
        this.roster = new Roster(transport, named, settings, io, this, log);
        transport.deliverTo(roster);
    }

    /** To nodes that {@code weft node} has started. */
    public static ClusterClient to(List<Endpoint> nodes, ClusterSettings settings, Consumer<String> log) {
        MutualTls tls = new MutualTls(Credential.at(settings.credential(), log));
        return new ClusterClient(
                nodes.stream().map(node -> node.in(ClusterNode.SYSTEM_NAME)).toList(), settings, tls, log);
    }

    /**
     * Before the first loop: waits for a node, and a little for the others that it names.
     *
     * @throws ScriptError if none answers, with the reason for each
     */
    public void awaitNodes(Duration patience, Cancellation cancellation) {
        if (reached) {
            return;
        }
        BooleanSupplier answered =
                () -> !roster.answering().isEmpty() || !roster.refusals().isEmpty();
        if (!await(answered, BEFORE_ASKING_WHY, cancellation)) {
            // For a node with another credential this throws, and spares the wait.
            reasons();
            if (!await(answered, patience.minus(BEFORE_ASKING_WHY), cancellation)) {
                throw new ScriptError(
                        "no node of the cluster answered within "
                                + Math.max(patience.toSeconds(), BEFORE_ASKING_WHY.toSeconds()) + " s: " + reasons(),
                        "start one with `weft node`, and check the address");
            }
        }
        await(() -> !roster.answering().isEmpty() && roster.isComplete(), BEFORE_ASKING_WHY, cancellation);
        if (roster.answering().isEmpty() && !roster.refusals().isEmpty()) {
            throw roster.refusals().values().iterator().next();
        }
        reached = true;
    }

    private String reasons() {
        return named.stream().map(address -> tls.diagnose(Endpoint.of(address))).collect(Collectors.joining("; "));
    }

    private static boolean await(BooleanSupplier condition, Duration patience, Cancellation cancellation) {
        return Patience.await(
                () -> {
                    cancellation.check();
                    return condition.getAsBoolean();
                },
                patience);
    }

    long newLoopNumber() {
        return numbers.incrementAndGet();
    }

    void connect(long number, Roster.Listener loop) {
        loops.put(number, loop);
    }

    void disconnect(long number) {
        loops.remove(number);
    }

    @Override
    public void onChange() {
        loops.values().forEach(Roster.Listener::onChange);
    }

    @Override
    public void receive(Peer from, Message message, InputStream body) throws IOException {
        Roster.Listener loop = loops.get(message.loop());
        if (loop != null) {
            loop.receive(from, message, body);
        } else if (message instanceof Message.Request request) {
            from.channel.refuse(request);
        }
    }

    @Override
    public void close() {
        transport.stopDelivering();
        roster.close();
        transport.close();
        ActorSystems.awaitThreads(transport.system.name());
        io.close();
    }
}
