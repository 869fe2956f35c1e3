package dev.weft.cluster.node;

import dev.weft.actors.remote.ClusterCommands;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Contacts;
import dev.weft.cluster.config.Credential;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.config.MutualTls;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.cluster.transport.Patience;
import dev.weft.runtime.ScriptError;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/** A JVM that runs loops for others. Its threads and its cache outlast its place in the cluster. */
public final class ClusterNode implements ClusterCommands.RunningNode, Membership.Listener {
    /** All members of a Pekko cluster must have the same. */
    public static final String SYSTEM_NAME = "weftnode";

    private static final Duration FAREWELL = Duration.ofSeconds(2);

    private record Incarnation(PacketTransport transport, Membership membership, NodeServer server) {}

    private final String systemName;
    private final ClusterSettings settings;
    private final MutualTls tls;
    private final NodeResources resources;
    private final Contacts contacts;
    private final Consumer<String> log;

    private final AtomicBoolean restarting = new AtomicBoolean();
    private final CompletableFuture<@Nullable ScriptError> ended = new CompletableFuture<>();
    private volatile Incarnation current;
    private boolean stopped;

    public ClusterNode(
            String systemName,
            Endpoint endpoint,
            List<Address> contacts,
            ClusterSettings settings,
            MutualTls tls,
            NodeResources resources,
            Consumer<String> log) {
        this.systemName = systemName;
        this.settings = settings;
        this.tls = tls;
        this.resources = resources;
        this.contacts = new Contacts(contacts);
        this.log = log;
        this.current = listen(endpoint);
    }

    /** As {@code weft node} starts one. */
    public static ClusterNode start(ClusterSettings settings, Consumer<String> log) {
        Endpoint endpoint = settings.nodeEndpoint();
        List<Endpoint> named = settings.addresses();
        for (Endpoint contact : named) {
            if (endpoint.host().isLoopbackAddress() && !contact.host().isLoopbackAddress()) {
                throw new ScriptError(
                        "this node would listen on loopback, where " + contact + " cannot reach it",
                        "give this machine's address with --host");
            }
        }
        MutualTls tls = new MutualTls(Credential.at(settings.credential(), log));
        NodeResources resources =
                new NodeResources(settings.threads(), settings.cacheBytes(), NodeResources.loaderOf(settings.jars()));
        List<Address> contacts =
                named.stream().map(contact -> contact.in(SYSTEM_NAME)).toList();
        ClusterNode node = new ClusterNode(SYSTEM_NAME, endpoint, contacts, settings, tls, resources, log);
        int threads = resources.budget.size();
        log.accept("Node " + Endpoint.of(node.address()) + " is ready, with " + threads
                + (threads == 1 ? " thread." : " threads."));
        resources.io.execute(() -> node.explainSilence(named));
        return node;
    }

    private Incarnation listen(Endpoint endpoint) {
        PacketTransport transport = new PacketTransport(systemName, "cluster", endpoint, tls);
        Membership membership = new Membership(transport, contacts, settings.forgetAfter(), this, log);
        NodeServer server = new NodeServer(transport, membership, resources, settings.forgetAfter());
        transport.deliverTo(server);
        membership.subscribe();
        return new Incarnation(transport, membership, server);
    }

    public Address address() {
        return transport().address;
    }

    public PacketTransport transport() {
        return current.transport();
    }

    private void explainSilence(List<Endpoint> named) {
        List<Endpoint> others = named.stream()
                .filter(contact -> !contact.equals(Endpoint.of(address())))
                .toList();
        try {
            if (!others.isEmpty()
                    && !Patience.await(
                            () -> ended.isDone()
                                    || current.membership().members().size() > 1,
                            FAREWELL.multipliedBy(2))) {
                others.forEach(contact -> log.accept("Not joined yet, and still trying: " + tls.diagnose(contact)));
            }
        } catch (ScriptError e) {
            turnedAway(e);
        }
    }

    @Override
    public void startOver(String reason) {
        if (restarting.compareAndSet(false, true)) {
            resources.io.execute(() -> {
                // Drivers do not depend on the cluster, so there is no need to disturb their loops.
                Patience.await(() -> resources.loops.get() == 0 || ended.isDone(), Duration.ofDays(365));
                restart(reason);
            });
        }
    }

    private synchronized void restart(String reason) {
        if (!stopped) {
            log.accept("This node joins anew, as " + reason + ".");
            handWorkBack();
            hangUp();
            try {
                current = listen(Endpoint.of(address()));
                restarting.set(false);
            } catch (ScriptError e) {
                turnedAway(e);
            }
        }
    }

    @Override
    public void turnedAway(ScriptError reason) {
        ended.complete(reason);
    }

    @Override
    public void await() {
        ScriptError reason = ended.join();
        if (reason != null) {
            stop();
            throw reason;
        }
    }

    @Override
    public synchronized void leave() {
        if (!stopped) {
            boolean handedBack = handWorkBack();
            current.server().endSessions();
            current.membership().leave();
            Patience.await(current.membership()::hasLeft, FAREWELL);
            stop();
            log.accept(
                    handedBack
                            ? "This node has left."
                            : "This node has left, and given up the iterations that were still running.");
        }
    }

    /** Returns whether the drivers took all of it in time. */
    private boolean handWorkBack() {
        current.server().announceLeaving();
        return Patience.await(() -> resources.loops.get() == 0, settings.leaveWithin());
    }

    /** Without a word to the cluster. */
    public synchronized void stop() {
        if (!stopped) {
            stopped = true;
            hangUp();
            ended.complete(null);
        }
    }

    private void hangUp() {
        current.server().endSessions();
        current.transport().close();
        // In case a driver opened one meanwhile.
        current.server().endSessions();
    }
}
