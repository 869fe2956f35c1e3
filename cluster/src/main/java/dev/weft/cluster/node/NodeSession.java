package dev.weft.cluster.node;

import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.Message;
import dev.weft.cluster.transport.PacketTransport;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.Address;

/** A node's side of its session with one driver. */
final class NodeSession {
    final long number;
    final Channel channel;
    long silentTicks;

    private final NodeResources resources;
    private final Map<Long, NodeLoop> loops = new HashMap<>();
    private boolean closed;

    NodeSession(Address driver, long number, PacketTransport transport, NodeResources resources) {
        this.number = number;
        this.resources = resources;
        this.channel = transport.openChannel(driver, number, resources.io, (message, body) -> receive(message));
    }

    private synchronized void receive(Message message) {
        NodeLoop loop = loops.get(message.loop());
        if (message instanceof Message.Open open && !closed) {
            loops.put(open.loop(), NodeLoop.open(open, resources, channel));
        } else if (message instanceof Message.Order order && loop != null) {
            loop.order(order);
        } else if (message instanceof Message.Close && loop != null) {
            loops.remove(message.loop());
            loop.close();
        }
    }

    /** Drops the driver's work. */
    synchronized void close() {
        closed = true;
        channel.close();
        loops.values().forEach(NodeLoop::close);
        loops.clear();
    }
}
