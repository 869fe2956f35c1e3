package dev.weft.cluster;

import dev.weft.serialization.Protocol;
import java.util.List;

/**
 * The greeting in a node's answer to a heartbeat.
 *
 * @param self tells it from earlier nodes at its address
 * @param members those of its cluster, itself included, or none while it is in no cluster
 */
record NodeState(Protocol protocol, Member self, List<Member> members, int threads, boolean leaving, Load load) {
    record Member(String address, long incarnation, boolean reachable) {
        boolean isSameAs(Member other) {
            return address.equals(other.address) && incarnation == other.incarnation;
        }
    }

    /** @param iterations like {@code receivedBytes}, since it started */
    record Load(int loops, long iterations, long receivedBytes, long cachedBytes, long heapBytes) {}
}
