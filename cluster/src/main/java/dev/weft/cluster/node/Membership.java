package dev.weft.cluster.node;

import dev.weft.cluster.config.Contacts;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.transport.Hello;
import dev.weft.cluster.transport.NodeState;
import dev.weft.cluster.transport.Packet;
import dev.weft.cluster.transport.PacketTransport;
import dev.weft.runtime.ScriptError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.AddressFromURIString;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.UniqueAddress;

/**
 * Keeps a node in one cluster with all that it can reach. It knows the members from Pekko's cluster events, and counts time
 * in ticks.
 *
 * <p>It downs members that stay unreachable and never itself, so survivors stay up however few they are. That can leave
 * two clusters, after a partition or when the first node restarts. So it goes on greeting its contacts and former members,
 * and the nodes of the smaller cluster start over in the larger. Drivers never wait for any of this.
 */
final class Membership {
    /** What a node does about the cluster's decisions. Neither method blocks. */
    interface Listener {
        /** It needs a new actor system, since Pekko lets none join twice. */
        void startOver(String reason);

        void turnedAway(ScriptError reason);
    }

    private static final long ALONE_AFTER_TICKS = PacketTransport.ticksIn(Duration.ofSeconds(3));
    private static final long TICKS_BETWEEN_GREETINGS = PacketTransport.ticksIn(Duration.ofSeconds(2));

    private final PacketTransport transport;
    private final Cluster cluster;
    private final Contacts contacts;
    private final long patienceTicks;
    private final Listener listener;
    private final Consumer<String> log;
    /** Sorted, as clusters are ranked by their first members. Other threads read this and the next. */
    private final Map<UniqueAddress, Member> known = new ConcurrentSkipListMap<>();

    private final Map<UniqueAddress, Long> unreachableSince = new ConcurrentHashMap<>();
    private final Map<NodeState.Member, Long> ignoredSince = new HashMap<>();
    private long ticks;
    private long joinedAt = -1;
    private int size = 1;
    private boolean removed;

    Membership(
            PacketTransport transport,
            Contacts contacts,
            Duration forgetAfter,
            Listener listener,
            Consumer<String> log) {
        this.transport = transport;
        this.cluster = Cluster.get(transport.system);
        this.contacts = contacts;
        this.patienceTicks = PacketTransport.ticksIn(forgetAfter);
        this.listener = listener;
        this.log = log;
        if (contacts.others(transport.address).isEmpty()) {
            join(transport.address);
        }
    }

    /** Called once the transport delivers. The first events tell all that has happened until then. */
    void subscribe() {
        cluster.subscribe(
                Adapter.toClassic(transport.system.<ClusterEvent.ClusterDomainEvent>narrow()),
                ClusterEvent.initialStateAsEvents(),
                ClusterEvent.MemberEvent.class,
                ClusterEvent.ReachabilityEvent.class,
                ClusterEvent.getClusterShuttingDownInstance().getClass());
    }

    void onEvent(ClusterEvent.ClusterDomainEvent event) {
        if (event instanceof ClusterEvent.UnreachableMember silent) {
            unreachableSince.putIfAbsent(silent.member().uniqueAddress(), ticks);
        } else if (event instanceof ClusterEvent.ReachableMember back) {
            unreachableSince.remove(back.member().uniqueAddress());
        } else if (event instanceof ClusterEvent.MemberRemoved gone) {
            known.remove(gone.member().uniqueAddress());
            unreachableSince.remove(gone.member().uniqueAddress());
        } else if (event instanceof ClusterEvent.MemberEvent change) {
            UniqueAddress member = change.member().uniqueAddress();
            known.put(member, change.member());
            removed |= event instanceof ClusterEvent.MemberDowned && member.equals(cluster.selfUniqueAddress());
        } else {
            // Pekko shuts down the cluster extension of a node that is no longer a member.
            removed = true;
        }
    }

    NodeState.Member self() {
        return new NodeState.Member(
                transport.address.toString(), cluster.selfUniqueAddress().longUid(), true);
    }

    List<NodeState.Member> members() {
        List<NodeState.Member> members = new ArrayList<>();
        for (Member member : known.values()) {
            if (!isGone(member)) {
                members.add(new NodeState.Member(
                        member.address().toString(),
                        member.uniqueAddress().longUid(),
                        !unreachableSince.containsKey(member.uniqueAddress())));
            }
        }
        return members;
    }

    private static boolean isGone(Member member) {
        return List.of(MemberStatus.leaving(), MemberStatus.exiting(), MemberStatus.down(), MemberStatus.removed())
                .contains(member.status());
    }

    void heardOf(Address node) {
        contacts.remember(node);
    }

    void onWelcome(Packet packet) {
        List<NodeState.Member> ours = members();
        NodeState theirs;
        try {
            theirs = transport.stateIn(packet);
        } catch (ScriptError refusal) {
            if (joinedAt < 0) {
                listener.turnedAway(refusal);
            }
            return;
        }
        boolean theyCountUs = theirs.members().stream().anyMatch(self()::isSameAs);
        boolean weCountThem = ours.stream().anyMatch(theirs.self()::isSameAs);
        if (theirs.members().isEmpty() || theirs.leaving()) {
            return;
        }
        if (theyCountUs || weCountThem) {
            // Gossip takes a moment. If they still do not count this node after that, they have removed it.
            if (theyCountUs) {
                ignoredSince.remove(theirs.self());
            } else if (ticks - ignoredSince.computeIfAbsent(theirs.self(), unused -> ticks) > patienceTicks) {
                onShunned();
            }
            return;
        }
        if (ours.isEmpty() && (joinedAt < 0 || ticks - joinedAt > ALONE_AFTER_TICKS)) {
            join(packet.sender());
        } else if (!ours.isEmpty() && outranks(theirs.members(), ours)) {
            listener.startOver("it has found the cluster of " + Endpoint.of(packet.sender()));
        }
    }

    private static boolean outranks(List<NodeState.Member> theirs, List<NodeState.Member> ours) {
        Comparator<List<NodeState.Member>> rank = Comparator.<List<NodeState.Member>>comparingLong(members ->
                        members.stream().filter(NodeState.Member::reachable).count())
                .thenComparingLong(members -> members.get(0).incarnation());
        return rank.compare(theirs, ours) > 0;
    }

    private void join(Address member) {
        joinedAt = ticks;
        cluster.join(member);
    }

    void onShunned() {
        listener.startOver("the others have removed it");
    }

    void onTick() {
        ticks++;
        if (removed) {
            onShunned();
            return;
        }
        List<NodeState.Member> members = members();
        if (members.isEmpty()
                && ticks - joinedAt
                        > (joinedAt < 0 && contacts.isFirst(transport.address) ? ALONE_AFTER_TICKS : patienceTicks)) {
            join(transport.address);
        }
        if (!members.isEmpty() && members.size() != size) {
            size = members.size();
            log.accept("The cluster has " + size + (size == 1 ? " node." : " nodes."));
        }
        downTheSilent();
        if (members.isEmpty() || ticks % TICKS_BETWEEN_GREETINGS == 0) {
            members.forEach(member -> contacts.remember(AddressFromURIString.parse(member.address())));
            for (Address contact : contacts.others(transport.address)) {
                transport.greet(contact, 0, Hello.NODE);
            }
        }
    }

    private void downTheSilent() {
        unreachableSince.forEach((member, since) -> {
            if (ticks - since > patienceTicks && !member.address().equals(transport.address)) {
                cluster.down(member.address());
            }
        });
    }

    /** Returns at once; {@link #hasLeft} tells when the others know. */
    void leave() {
        cluster.leave(transport.address);
    }

    boolean hasLeft() {
        Member self = known.get(cluster.selfUniqueAddress());
        return self == null
                || self.status().equals(MemberStatus.exiting())
                || members().isEmpty();
    }
}
