package dev.weft.cluster.transport;

import dev.weft.serialization.Protocol;
import java.util.List;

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
}
