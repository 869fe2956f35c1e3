package dev.weft.cluster.transport;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.actors.ActorSystems;
import dev.weft.actors.remote.Link;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.config.MutualTls;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Protocol;
import dev.weft.serialization.Wire;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.eventstream.EventStream;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.remote.RemoteActorRefProvider;
import org.apache.pekko.remote.artery.ArteryTransport;
import org.apache.pekko.remote.artery.ThisActorSystemQuarantinedEvent;
import org.apache.pekko.remote.artery.tcp.SSLEngineProviderSetup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way in and out of a JVM: an actor system whose one actor hands packets, ticks and events to a handler, one at a time. */
public final class PacketTransport implements AutoCloseable {
    /** Its methods must not block. */
    public interface Handler {
        void onPacket(Packet packet);

        void onTick();

        /** Comes only to a handler that has subscribed the actor system to its cluster's events. */
        default void onClusterEvent(ClusterEvent.ClusterDomainEvent event) {}

        /** Another node takes nothing more from this actor system, since it has removed it from its cluster. */
        default void onShunned() {}
    }

    /** Silence is counted in ticks, not by the clock, so a JVM that was itself stopped does not blame its peers. */
    static final Duration TICK = Duration.ofMillis(200);

    private static final Logger LOG = LoggerFactory.getLogger(PacketTransport.class);
    private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(1);
    private static final byte[] NOTHING = {};

    private record Tick() {}

    public final ActorSystem<Object> system;
    public final Address address;

    /** Not in Pekko's public API, which has no way to ask whether a quarantine still holds. */
    public final ArteryTransport artery;

    private final Wire control = new Wire(Message.WIRE_TYPES);
    private final GreetingPauses pauses = new GreetingPauses();
    private volatile @Nullable Handler handler;

    /** @param provider Pekko's: {@code cluster} or {@code remote} */
    public PacketTransport(String name, String provider, Endpoint endpoint, MutualTls tls) {
        requireFree(endpoint);
        ClassLoader loader = PacketTransport.class.getClassLoader();
        Config config = ConfigFactory.parseMap(Map.of(
                        "pekko.actor.provider", provider,
                        "pekko.remote.artery.canonical.hostname", endpoint.hostText(),
                        "pekko.remote.artery.canonical.port", endpoint.port()))
                .withFallback(ConfigFactory.parseResources(PacketTransport.class, "network.conf"))
                .withFallback(ActorSystems.guestSettings(loader));
        ActorSystemSetup setup = ActorSystemSetup.create(
                BootstrapSetup.create(config).withClassloader(loader), SSLEngineProviderSetup.create(unused -> tls));
        this.system = ActorSystem.create(behavior(), name, setup);
        this.address = system.address();
        this.artery =
                (ArteryTransport) ((RemoteActorRefProvider) classicSystem().provider()).transport();
    }

    private ExtendedActorSystem classicSystem() {
        return (ExtendedActorSystem) Adapter.toClassic(system);
    }

    /** Pekko's own complaint names neither the cause nor a remedy. */
    private static void requireFree(Endpoint endpoint) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(endpoint.host(), endpoint.port()));
        } catch (IOException e) {
            throw new ScriptError(
                    "cannot listen on " + endpoint + ": " + e.getMessage(),
                    "give an address of this machine and a free port; for a node, with --host and --port");
        }
    }

    public static long ticksIn(Duration duration) {
        return Math.max(2, duration.dividedBy(TICK));
    }

    /** What arrives before this is dropped. */
    public void deliverTo(Handler recipient) {
        handler = recipient;
        system.tell(new Tick());
    }

    public void stopDelivering() {
        handler = null;
    }

    private Behavior<Object> behavior() {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> {
            timers.startTimerWithFixedDelay(new Tick(), TICK);
            context.getSystem()
                    .eventStream()
                    .tell(new EventStream.Subscribe<>(
                            ThisActorSystemQuarantinedEvent.class,
                            context.getSelf().narrow()));
            return Behaviors.receiveMessage(this::onMessage);
        }));
    }

    private Behavior<Object> onMessage(Object message) {
        Handler recipient = handler;
        try {
            if (recipient == null) {
                return Behaviors.same();
            } else if (message instanceof Packet packet) {
                pauses.heardFrom(packet.sender());
                recipient.onPacket(packet);
            } else if (message instanceof Tick) {
                pauses.onTick();
                recipient.onTick();
            } else if (message instanceof ClusterEvent.ClusterDomainEvent event) {
                recipient.onClusterEvent(event);
            } else if (message instanceof ThisActorSystemQuarantinedEvent quarantine
                    && quarantine.remoteAddress().address().system().equals(address.system())) {
                recipient.onShunned();
            }
        } catch (RuntimeException e) {
            LOG.error("Could not handle a message from the cluster", e);
        }
        return Behaviors.same();
    }

    /**
     * Says hello, but not to a peer in quarantine. Pekko lifts a quarantine only once nothing has been sent to that peer for
     * a while, and two sides that have quarantined each other drop even the notice of it.
     */
    public void greet(Address peer, long session, Hello hello) {
        if (!hasQuarantined(peer) && pauses.mayGreet(peer)) {
            send(peer, Packet.Kind.HELLO, session, control.toBytes(hello));
        }
    }

    /** Null from a peer of another version. */
    public @Nullable Hello helloIn(Packet packet) {
        return packet.version() == Protocol.VERSION ? control.fromBytes(Hello.class, packet.greeting()) : null;
    }

    public void welcome(Address peer, long session, NodeState state) {
        send(peer, Packet.Kind.WELCOME, session, control.toBytes(state));
    }

    /** @throws ScriptError if the node runs another release */
    public NodeState stateIn(Packet packet) {
        String difference =
                "speaks protocol version " + packet.version() + ", and this JVM version " + Protocol.VERSION;
        if (packet.version() == Protocol.VERSION) {
            NodeState state = control.fromBytes(NodeState.class, packet.greeting());
            String release = state.protocol().release();
            if (release.equals(Protocol.RELEASE)) {
                return state;
            }
            difference = "runs Weft " + release + ", and this JVM " + Protocol.RELEASE;
        }
        throw new ScriptError(
                "the node " + Endpoint.of(packet.sender()) + " " + difference,
                "run the same release of Weft on all nodes and drivers");
    }

    public boolean hasQuarantined(Address peer) {
        return artery.association(peer).associationState().isQuarantined();
    }

    /** By path, which reaches a peer that has restarted even if its last incarnation was shunned. */
    private void send(Address peer, Packet.Kind kind, long session, byte[] greeting) {
        classicSystem()
                .actorSelection(peer + "/user")
                .tell(new Packet(Protocol.VERSION, kind, session, address, greeting, null), ActorRef.noSender());
    }

    public void sayBye(Address peer, long session) {
        send(peer, Packet.Kind.BYE, session, NOTHING);
    }

    public Channel openChannel(Address peer, long session, Executor threads, Channel.Receiver receiver) {
        ActorRefResolver resolver = ActorRefResolver.get(system);
        String path = peer + "/user";
        // Pekko caches the look-up. A reference that was kept here would drop every frame after a quarantine.
        Consumer<Link.Frame<Chunk>> transmit = frame -> resolver.resolveActorRef(path)
                .tell(new Packet(Protocol.VERSION, Packet.Kind.FRAME, session, address, NOTHING, frame));
        return new Channel(control, transmit, threads, receiver);
    }

    @Override
    public void close() {
        stopDelivering();
        system.terminate();
        if (!Patience.await(() -> system.whenTerminated().isCompleted(), SHUTDOWN_PATIENCE)) {
            // Artery waits without end for a connection that was being opened just then: apache/pekko#3247.
            classicSystem().stop(classicSystem().systemGuardian());
        }
        system.getWhenTerminated().toCompletableFuture().join();
    }
}
