package dev.weft.cluster.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Contacts;
import dev.weft.cluster.transport.Hello;
import dev.weft.cluster.transport.Message;
import dev.weft.cluster.transport.NodeState;
import dev.weft.cluster.transport.Packet;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.AddressFromURIString;

/** The nodes that a driver can use. It greets those that it was given and those that they name, on every tick. */
public final class Roster implements PacketTransport.Handler {
    interface Listener {
        void receive(Peer from, Message message, InputStream body) throws IOException;

        /** On each tick, and as soon as a node has come, gone or begun to leave. */
        void onChange();
    }

    private final PacketTransport transport;
    private final Contacts contacts;
    private final ClusterSettings settings;
    private final Executor threads;
    private final Listener listener;
    private final Consumer<String> log;

    private final Protocol protocol = Protocol.ofThisJvm();
    private final long patienceTicks;
    private final Map<Address, Peer> peers = new LinkedHashMap<>();
    private final Map<Address, ScriptError> refusals = new LinkedHashMap<>();
    private volatile List<Peer> answering = List.of();
    /** As the nodes last said, so that it outlasts them. */
    private Set<Address> members = Set.of();

    Roster(
            PacketTransport transport,
            List<Address> named,
            ClusterSettings settings,
            Executor threads,
            Listener listener,
            Consumer<String> log) {
        this.transport = transport;
        this.contacts = new Contacts(named);
        this.settings = settings;
        this.threads = threads;
        this.listener = listener;
        this.log = log;
        this.patienceTicks = PacketTransport.ticksIn(settings.lostAfter());
    }

    /** Those that have answered, in the order in which they were first heard of. Any thread may ask. */
    public List<Peer> answering() {
        return answering;
    }

    /** The states of those that take work. */
    List<NodeState> workingNodes() {
        return answering.stream()
                .filter(Peer::takesWork)
                .map(peer -> requireNonNull(peer.state))
                .toList();
    }

    /** The members that do not answer. */
    public synchronized List<Address> silent() {
        return members.stream()
                .filter(member -> !refusals.containsKey(member)
                        && answering.stream().noneMatch(peer -> peer.address.equals(member)))
                .toList();
    }

    public synchronized Map<Address, ScriptError> refusals() {
        return new LinkedHashMap<>(refusals);
    }

    /** Whether each member that the others can reach has answered too. */
    synchronized boolean isComplete() {
        Set<String> silent = silent().stream().map(Address::toString).collect(Collectors.toSet());
        return answering.stream()
                .flatMap(peer -> requireNonNull(peer.state).members().stream())
                .noneMatch(member -> member.reachable() && silent.contains(member.address()));
    }

    @Override
    public synchronized void onPacket(Packet packet) {
        Peer peer = peers.get(packet.sender());
        if (peer == null || peer.session != packet.session()) {
            return;
        }
        peer.silentTicks = 0;
        if (packet.frame() != null) {
            peer.channel.onFrame(packet.frame());
        } else if (packet.kind() == Packet.Kind.WELCOME) {
            onWelcome(peer, packet);
        } else if (packet.kind() == Packet.Kind.BYE && peer.state != null) {
            lose(peer, "has dropped its work for this run");
            listener.onChange();
        }
    }

    private void onWelcome(Peer peer, Packet packet) {
        NodeState state;
        try {
            state = transport.stateIn(packet);
            checkArithmetic(peer, state);
        } catch (ScriptError refusal) {
            if (refusals.put(peer.address, refusal) == null && !answering.isEmpty()) {
                log.accept("cluster: " + refusal.getMessage());
            }
            return;
        }
        refusals.remove(peer.address);
        NodeState before = peer.state;
        peer.state = state;
        if (before == null
                || before.leaving() != state.leaving()
                || !before.members().equals(state.members())) {
            survey();
            listener.onChange();
        }
    }

    private void checkArithmetic(Peer peer, NodeState state) {
        if (!state.protocol().equals(protocol) && !settings.allowsOtherArithmetic()) {
            throw new ScriptError(
                    "the arithmetic of the node " + peer + " gives other bits than this JVM's",
                    "use the same processor family and JDK on both, and start an embedding JVM with "
                            + "--add-modules=jdk.incubator.vector; or set weft.cluster.allow-other-arithmetic");
        }
    }

    @Override
    public synchronized void onTick() {
        for (Peer peer : answering) {
            peer.channel.onTick();
            if (++peer.silentTicks > patienceTicks) {
                lose(peer, "has been silent for " + settings.lostAfter().toMillis() + " ms");
            }
        }
        peers.values().forEach(this::greet);
        survey();
        listener.onChange();
    }

    private void lose(Peer peer, String reason) {
        if (peer.takesWork()) {
            log.accept("cluster: the node " + peer + " " + reason + "; its tasks go to the others");
        }
        peer.lost = true;
        peer.channel.close();
        peers.remove(peer.address);
        survey();
    }

    private void survey() {
        answering = peers.values().stream().filter(peer -> peer.state != null).toList();
        if (!answering.isEmpty()) {
            members = answering.stream()
                    .flatMap(peer -> requireNonNull(peer.state).members().stream())
                    .map(member -> AddressFromURIString.parse(member.address()))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            members.forEach(contacts::remember);
        }
        // Former members too: after a split, they may outlive the nodes that have given them up.
        Set<Address> wanted = contacts.others(transport.address);
        wanted.addAll(members);
        peers.values().removeIf(peer -> peer.state == null && !wanted.contains(peer.address));
        refusals.keySet().retainAll(wanted);
        for (Address address : wanted) {
            if (!peers.containsKey(address)) {
                Peer peer = new Peer(address, transport, threads, listener);
                peers.put(address, peer);
                greet(peer);
            }
        }
    }

    private void greet(Peer peer) {
        transport.greet(peer.address, peer.session, peer.state == null ? Hello.OPEN : Hello.KEEP);
    }

    synchronized void close() {
        for (Peer peer : peers.values()) {
            peer.lost = true;
            peer.channel.close();
            if (peer.state != null) {
                transport.sayBye(peer.address, peer.session);
            }
        }
    }
}
