package dev.weft.cluster.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.NodeState;
import dev.weft.cluster.transport.PacketTransport;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.Address;
import org.jspecify.annotations.Nullable;

/** A driver's side of one session with a node. Once it is lost it stays so; the node may come back as another peer. */
public final class Peer {

    final Address address;
    final long session = new SplittableRandom().nextLong();
    final Channel channel;
    long silentTicks;

    /** Null until the node has answered. */
    public volatile @Nullable NodeState state;

    volatile boolean lost;

    Peer(Address address, PacketTransport transport, Executor threads, Roster.Listener listener) {
        this.address = address;
        this.channel = transport.openChannel(
                address, session, threads, (message, body) -> listener.receive(this, message, body));
    }

    boolean takesWork() {
        NodeState known = state;
        return known != null && !known.leaving() && !lost;
    }

    int threads() {
        return requireNonNull(state).threads();
    }

    @Override
    public String toString() {
        return address.getHost().orElseThrow() + ":" + address.getPort().orElseThrow();
    }
}
