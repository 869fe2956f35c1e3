package dev.weft.cluster.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.cluster.transport.Message;
import dev.weft.runtime.ScriptError;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The workers that one loop has on its nodes, as those come and go. Its coordinator hears of each change. */
final class NodeWorkers implements RemoteCoordinator.Workers {
    private final Message.Open open;
    /** 0 for one on each thread of each node. */
    private final int wantedWorkers;

    private final long iterations;
    private final RemoteCoordinator coordinator;
    private final Map<Peer, Set<Integer>> byNode = new LinkedHashMap<>();
    private final Map<Integer, Peer> nodes = new ConcurrentHashMap<>();
    private final Set<Integer> retiring = new HashSet<>();
    private int nextWorker;
    private boolean closed;

    NodeWorkers(Message.Open open, int wantedWorkers, long iterations, RemoteCoordinator coordinator) {
        this.open = open;
        this.wantedWorkers = wantedWorkers;
        this.iterations = iterations;
        this.coordinator = coordinator;
    }

    /** Tells the nodes of the loop, if they have not been told. Returns those that take work. */
    synchronized List<Peer> invite(List<Peer> answering) {
        List<Peer> willing =
                closed ? List.of() : answering.stream().filter(Peer::takesWork).toList();
        for (Peer peer : willing) {
            if (byNode.putIfAbsent(peer, new HashSet<>()) == null) {
                peer.channel.send(open);
            }
        }
        return willing;
    }

    /** Returns whether the loop has any worker. */
    synchronized boolean update(List<Peer> answering) {
        for (Peer peer : List.copyOf(byNode.keySet())) {
            if (peer.lost) {
                requireNonNull(byNode.remove(peer)).forEach(worker -> {
                    retiring.remove(worker);
                    coordinator.tell(new Coordinator.Lost(worker, lossOf(peer)));
                });
            } else if (!peer.takesWork()) {
                requireNonNull(byNode.get(peer)).stream()
                        .filter(retiring::add)
                        .forEach(worker -> coordinator.tell(new Coordinator.Leaving(worker)));
                closeIfVacant(peer);
            }
        }
        List<Peer> willing = invite(answering);
        int present = willing.stream().mapToInt(this::workersOn).sum();
        for (int missing = size(willing) - present; missing > 0; missing--) {
            Peer emptiest = Collections.min(
                    willing, Comparator.comparingDouble(peer -> (double) workersOn(peer) / peer.threads()));
            requireNonNull(byNode.get(emptiest)).add(nextWorker);
            nodes.put(nextWorker, emptiest);
            coordinator.tell(new Coordinator.Joined(nextWorker++));
        }
        return !byNode.isEmpty();
    }

    /** How many workers the loop is to have on these nodes. */
    int size(List<Peer> willing) {
        int threads = willing.stream().mapToInt(Peer::threads).sum();
        return threads > 0 && wantedWorkers > 0 ? (int) Math.min(wantedWorkers, iterations) : threads;
    }

    private static ScriptError lossOf(Peer peer) {
        return new ScriptError(
                "the node " + peer + " was lost while it ran iterations that may not run again",
                "if running an iteration twice does no harm, declare the loop repeatable()");
    }

    @Override
    public void order(int worker, Worker.Command command) {
        nodeOf(worker).channel.send(new Message.Order(open.loop(), worker, command));
    }

    @Override
    public String heapRemedy() {
        return "work in smaller blocks, or start the nodes with a larger heap in WEFT_JAVA_OPTS, fewer --threads or less --cache";
    }

    @Override
    public String placeOf(int worker) {
        return nodeOf(worker).toString();
    }

    @Override
    public synchronized void released(int worker) {
        Peer peer = nodeOf(worker);
        retiring.remove(worker);
        byNode.getOrDefault(peer, new HashSet<>()).remove(worker);
        closeIfVacant(peer);
    }

    private void closeIfVacant(Peer peer) {
        if (byNode.remove(peer, Set.of())) {
            peer.channel.send(new Message.Close(open.loop()));
        }
    }

    Peer nodeOf(int worker) {
        return requireNonNull(nodes.get(worker));
    }

    synchronized int workersOn(Peer peer) {
        return peer.takesWork() ? byNode.getOrDefault(peer, Set.of()).size() : 0;
    }

    synchronized void close() {
        closed = true;
        byNode.keySet().forEach(peer -> peer.channel.send(new Message.Close(open.loop())));
        byNode.clear();
    }
}
