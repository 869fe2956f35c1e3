package dev.weft.cluster;

import static java.util.Objects.requireNonNull;

import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.driver.Peer;
import dev.weft.cluster.driver.Roster;
import dev.weft.cluster.transport.NodeState;
import dev.weft.runtime.Figures;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pekko.actor.Address;

/** What {@code weft status} shows. */
final class StatusTable {
    private static final String ROW = "%-22s %-12s %7s %8s %6s %14s %10s %12s";

    private StatusTable() {}

    static String of(Roster roster) {
        Map<String, String> rows = new TreeMap<>();
        for (Peer peer : roster.answering()) {
            NodeState state = requireNonNull(peer.state);
            NodeState.Load load = state.load();
            rows.put(
                    peer.toString(),
                    row(
                            peer,
                            state.leaving() ? "leaving" : "up",
                            state.threads(),
                            load.heapBytes() >> 20,
                            load.loops(),
                            load.iterations(),
                            load.cachedBytes() >> 20,
                            load.receivedBytes() >> 20));
        }
        for (Address silent : roster.silent()) {
            rows.put(Endpoint.of(silent).toString(), idleRow(silent, "unreachable"));
        }
        roster.refusals()
                .forEach((node, refusal) ->
                        rows.put(Endpoint.of(node).toString(), idleRow(node, "refused") + ": " + refusal.getMessage()));
        return row("node", "state", "threads", "heap MB", "loops", "iterations", "cached MB", "received MB") + "\n"
                + String.join("\n", rows.values());
    }

    private static String idleRow(Address node, String state) {
        return row(Endpoint.of(node), state, "", "", "", "", "", "");
    }

    private static String row(Object... cells) {
        return Figures.format(ROW, cells).stripTrailing();
    }
}
