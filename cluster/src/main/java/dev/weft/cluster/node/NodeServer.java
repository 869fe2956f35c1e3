package dev.weft.cluster.node;

import dev.weft.cluster.transport.Hello;
import dev.weft.cluster.transport.NodeState;
import dev.weft.cluster.transport.Packet;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.serialization.Protocol;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.ClusterEvent;

/** A node's dealings with the network, for as long as one actor system lasts: it answers heartbeats and keeps sessions. */
final class NodeServer implements PacketTransport.Handler {
    private final PacketTransport transport;
    private final Membership membership;
    private final NodeResources resources;
    private final Protocol protocol = Protocol.ofThisJvm();
    private final long patienceTicks;
    private final Map<Address, NodeSession> sessions = new HashMap<>();
    private boolean leaving;

    NodeServer(PacketTransport transport, Membership membership, NodeResources resources, Duration forgetAfter) {
        this.transport = transport;
        this.membership = membership;
        this.resources = resources;

        this.patienceTicks = PacketTransport.ticksIn(forgetAfter);
    }

    @Override
    public synchronized void onPacket(Packet packet) {
        NodeSession known = sessions.get(packet.sender());
        NodeSession session = known != null && known.number == packet.session() ? known : null;
        if (session != null) {
            session.silentTicks = 0;
        }
        switch (packet.kind()) {
            case HELLO -> onHello(packet, session != null);
            case WELCOME -> membership.onWelcome(packet);
            case BYE -> {
                if (session != null) {
                    drop(packet.sender());
                }
            }
            case FRAME -> {
                if (session != null && packet.frame() != null) {
                    session.channel.onFrame(packet.frame());
                }
            }
        }
    }

    private void onHello(Packet packet, boolean inSession) {
        // A peer of another version gets the same answer, from which it can read this node's version and no more.
        Hello hello = transport.helloIn(packet);
        if (hello == Hello.KEEP && !inSession) {
            transport.sayBye(packet.sender(), packet.session());
            return;
        }
        if (hello == Hello.OPEN && !inSession) {
            drop(packet.sender());
            sessions.put(packet.sender(), new NodeSession(packet.sender(), packet.session(), transport, resources));
        } else if (hello == Hello.NODE) {
            membership.heardOf(packet.sender());
        }
        welcome(packet.sender(), packet.session());
    }

    private void welcome(Address peer, long session) {
        NodeState state = new NodeState(
                protocol, membership.self(), membership.members(), resources.budget.size(), leaving, resources.load());
        transport.welcome(peer, session, state);
    }

    @Override
    public synchronized void onTick() {
        Map.copyOf(sessions).forEach((driver, session) -> {
            session.channel.onTick();
            if (++session.silentTicks > patienceTicks) {
                drop(driver);
            }
        });
        if (!leaving) {
            membership.onTick();
        }
    }

    @Override
    public synchronized void onClusterEvent(ClusterEvent.ClusterDomainEvent event) {
        membership.onEvent(event);
    }

    @Override
    public void onShunned() {
        membership.onShunned();
    }

    private void drop(Address driver) {
        NodeSession session = sessions.remove(driver);
        if (session != null) {
            session.close();
        }
    }

    /** Asks the drivers to take their work back. */
    synchronized void announceLeaving() {
        leaving = true;
        sessions.forEach((driver, session) -> welcome(driver, session.number));
    }

    synchronized void endSessions() {
        Map.copyOf(sessions).forEach((driver, session) -> {
            transport.sayBye(driver, session.number);
            drop(driver);
        });
    }
}
