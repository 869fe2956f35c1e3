package dev.weft.cluster.transport;

import dev.weft.cluster.config.Endpoint;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The greeting in a node's answer to a heartbeat.
 *
 * @param self tells it from earlier nodes at its address
 * @param members those of its cluster, itself included, or none while it is in no cluster
 */
public record NodeState(Protocol protocol, Member self, List<Member> members, int threads, boolean leaving, Load load) {
    public record Member(String address, long incarnation, boolean reachable) {
        public boolean isSameAs(Member other) {
            return address.equals(other.address) && incarnation == other.incarnation;
        }
    }

    /** @param iterations like {@code receivedBytes}, since it started */
    public record Load(int loops, long iterations, long receivedBytes, long cachedBytes, long heapBytes) {}

    /** @param state null if the node's version is another, so that it cannot be read */
    public static @Nullable ScriptError otherRelease(Packet packet, @Nullable NodeState state) {
        if (state != null && state.protocol().release().equals(Protocol.RELEASE)) {
            return null;
        }
        String difference = state == null
                ? "speaks protocol version " + packet.version() + ", and this JVM version " + Protocol.VERSION
                : "runs Weft " + state.protocol().release() + ", and this JVM " + Protocol.RELEASE;
        return new ScriptError(
                "the node " + Endpoint.of(packet.sender()) + " " + difference,
                "run the same release of Weft on all nodes and drivers");
    }
}
