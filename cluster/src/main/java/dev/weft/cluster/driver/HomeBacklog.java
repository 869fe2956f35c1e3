package dev.weft.cluster.driver;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a task to a node that has its input. Another node takes it only if those are gone, or have so much left to do that
 * fetching the input is the quicker way.
 */
final class HomeBacklog<N> implements Backlog {
    /** What the backlog asks about a running loop, on its coordinator's thread. */
    interface View<N> extends DataLocality.Costs<N> {
        @Nullable
        N nodeOf(int worker);

        int workersOn(N node);

        /** 0 until some have been measured. */
        double nanosPerIteration();
    }

    private static final double NANOS_PER_BYTE = 1e9 / ClusterBackend.BYTES_PER_SECOND;
    private static final double LEAST_GAIN_NANOS = 500e6;
    /** Bounds how far a worker looks ahead for its own tasks, if they are tiny. */
    private static final int MOST_PARKED = 4096;

    /** The tasks that wait for one set of nodes. */
    private final class HomeQueue {
        final Set<N> nodes;
        final NavigableMap<Long, Task> tasks = new TreeMap<>();
        long iterations;

        HomeQueue(Set<N> nodes) {
            this.nodes = nodes;
        }

        int workers() {
            return nodes.stream().mapToInt(view::workersOn).sum();
        }

        boolean admits(@Nullable N node) {
            return nodes.contains(node) || workers() == 0;
        }

        long iterationsBefore(long limit) {
            return tasks.lastKey() < limit
                    ? iterations
                    : tasks.headMap(limit).values().stream()
                            .mapToLong(Task::size)
                            .sum();
        }
    }

    private final Backlog fresh;
    private final DataLocality<N> locality;
    private final View<N> view;
    private final boolean mayCut;
    /** None is empty. */
    private final Map<Set<N>, HomeQueue> queues = new HashMap<>();

    private int parked;

    /** @param mayCut false if tasks must stay as their partitioner cut them */
    HomeBacklog(Backlog fresh, DataLocality<N> locality, View<N> view, boolean mayCut) {
        this.fresh = fresh;
        this.locality = locality;
        this.view = view;
        this.mayCut = mayCut;
    }

    @Override
    public long position() {
        long position = fresh.position();
        for (HomeQueue queue : queues.values()) {
            position = Math.min(position, queue.tasks.firstKey());
        }
        return position;
    }

    @Override
    public @Nullable Task take(int worker, long limit) {
        N node = view.nodeOf(worker);
        while (true) {
            long first = limit;
            for (HomeQueue queue : queues.values()) {
                first = queue.tasks.firstKey() < first && queue.admits(node) ? queue.tasks.firstKey() : first;
            }
            if (first < limit) {
                return unpark(first);
            }
            Task next = parked < MOST_PARKED ? fresh.take(worker, limit) : null;
            if (next == null) {
                return steal(node, limit);
            }
            putBack(next);
        }
    }

    /** The last task, as its home would come to that one latest. */
    private @Nullable Task steal(@Nullable N thief, long limit) {
        long last = -1;
        for (HomeQueue queue : queues.values()) {
            last = Math.max(last, Objects.requireNonNullElse(queue.tasks.lowerKey(limit), -1L));
        }
        if (last < 0) {
            return null;
        }
        HomeQueue queue = queueOf(last);
        Task task = requireNonNull(queue.tasks.get(last));
        double nanos = view.nanosPerIteration();
        double atHome = nanos * queue.iterationsBefore(limit) / Math.max(1, queue.workers());
        boolean pays = atHome > LEAST_GAIN_NANOS
                && Math.min(atHome, nanos * task.size()) > NANOS_PER_BYTE * view.missingBytes(thief, task);
        return pays ? unpark(last) : null;
    }

    @Override
    public void putBack(Task task) {
        for (Task rest = task; rest != null; ) {
            long until = mayCut ? Math.min(rest.until(), locality.endAfter(rest.from())) : rest.until();
            HomeQueue queue = queueOf(rest.from());
            queue.tasks.put(rest.from(), new Task(rest.from(), until));
            queue.iterations += until - rest.from();
            parked++;
            rest = rest.restFrom(until);
        }
    }

    private Task unpark(long from) {
        HomeQueue queue = queueOf(from);
        Task task = requireNonNull(queue.tasks.remove(from));
        queue.iterations -= task.size();
        parked--;
        if (queue.tasks.isEmpty()) {
            queues.remove(queue.nodes);
        }
        return task;
    }

    private HomeQueue queueOf(long iteration) {
        return queues.computeIfAbsent(locality.of(iteration), HomeQueue::new);
    }
}
