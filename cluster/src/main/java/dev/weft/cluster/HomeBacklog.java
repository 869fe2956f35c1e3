package dev.weft.cluster;

import dev.weft.loop.Backlog;
import dev.weft.loop.Task;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives a task to a node that has its input. Another node takes it only if those are gone, or have so much left to do that
 * fetching the input is the quicker way.
 */
final class HomeBacklog<N> implements Backlog {
    /** What the backlog asks about a running loop, on its coordinator's thread. */
    interface View<N> extends Homes.Costs<N> {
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

    private final Backlog fresh;
    private final Homes<N> homes;
    private final View<N> view;
    private final long longestTask;
    private final NavigableMap<Long, Task> parked = new TreeMap<>();

    /** @param longestTask a multiple of the grain, or 0 if tasks must stay as their partitioner cut them */
    HomeBacklog(Backlog fresh, Homes<N> homes, View<N> view, long longestTask) {
        this.fresh = fresh;
        this.homes = homes;
        this.view = view;
        this.longestTask = longestTask;
    }

    @Override
    public long position() {
        return Math.min(fresh.position(), parked.isEmpty() ? Long.MAX_VALUE : parked.firstKey());
    }

    @Override
    public @Nullable Task take(int worker, long limit) {
        N node = view.nodeOf(worker);
        long searched = 0;
        while (true) {
            for (Task task : parked.subMap(searched, Math.max(searched, limit)).values()) {
                if (homes.of(task.from()).contains(node) || workersAtHome(task) == 0) {
                    return headOf(task);
                }
            }
            Task next = parked.size() < MOST_PARKED ? fresh.take(worker, limit) : null;
            if (next == null) {
                return steal(node, limit);
            }
            searched = next.from();
            putBack(next);
        }
    }

    private int workersAtHome(Task task) {
        return homes.of(task.from()).stream().mapToInt(view::workersOn).sum();
    }

    private Task headOf(Task task) {
        parked.remove(task.from());
        if (longestTask == 0 || task.size() <= longestTask) {
            return task;
        }
        parked.put(task.from() + longestTask, new Task(task.from() + longestTask, task.until()));
        return new Task(task.from(), task.from() + longestTask);
    }

    /** The last task, as its home would come to that one latest. */
    private @Nullable Task steal(@Nullable N thief, long limit) {
        Map.Entry<Long, Task> last = parked.lowerEntry(limit);
        if (last == null) {
            return null;
        }
        Task task = last.getValue();
        long queued = parked.headMap(limit).values().stream()
                .filter(other -> homes.of(other.from()).equals(homes.of(task.from())))
                .mapToLong(Task::size)
                .sum();
        double nanos = view.nanosPerIteration();
        double atHome = nanos * queued / Math.max(1, workersAtHome(task));
        double saved = Math.min(atHome, nanos * task.size()) - NANOS_PER_BYTE * view.missingBytes(thief, task);
        return atHome > LEAST_GAIN_NANOS && saved > 0 ? headOf(task) : null;
    }

    @Override
    public void putBack(Task task) {
        for (Task rest = task; rest != null; ) {
            long until = longestTask == 0 ? rest.until() : Math.min(rest.until(), homes.endAfter(rest.from()));
            parked.put(rest.from(), new Task(rest.from(), until));
            rest = rest.restFrom(until);
        }
    }
}
