package dev.weft.cluster.driver;

import dev.weft.loop.task.Task;
import java.util.Collection;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** For each stretch of a loop's iterations, the nodes that already have all the partitioned input that it reads. */
final class DataLocality<N> {
    /** What a node would have to fetch for a task. */
    interface Costs<N> {
        /** @param node null for one that has nothing */
        long missingBytes(@Nullable N node, Task task);
    }

    /** By where a stretch starts. Neighbours differ. */
    private final NavigableMap<Long, Set<N>> stretches = new TreeMap<>();

    private final Collection<N> nodes;
    private final Costs<N> costs;
    private final long grain;

    DataLocality(long iterations, long grain, Collection<N> nodes, Costs<N> costs) {
        this.nodes = nodes;
        this.costs = costs;
        this.grain = grain;
        survey(new Task(0, iterations));
    }

    /** Halves a range until some node has all that it reads, none has any, or halving no longer makes that less. */
    private void survey(Task range) {
        long all = costs.missingBytes(null, range);
        Set<N> locality = new HashSet<>();
        boolean mixed = false;
        for (N node : nodes) {
            long missing = all == 0 ? all : costs.missingBytes(node, range);
            if (missing == 0 && all > 0) {
                locality.add(node);
            }
            mixed |= missing > 0 && missing < all;
        }
        long middle = range.from() + ((range.size() - 1) / grain + 1) / 2 * grain;
        Task left = new Task(range.from(), middle);
        Task right = new Task(middle, range.until());
        if (mixed
                && locality.isEmpty()
                && left.size() > 0
                && Math.min(costs.missingBytes(null, left), costs.missingBytes(null, right)) < all) {
            survey(left);
            survey(right);
        } else if (stretches.isEmpty() || !stretches.lastEntry().getValue().equals(locality)) {
            stretches.put(range.from(), locality);
        }
    }

    Set<N> of(long iteration) {
        return stretches.floorEntry(iteration).getValue();
    }

    /** Where the stretch of this iteration ends. */
    long endAfter(long iteration) {
        return Objects.requireNonNullElse(stretches.higherKey(iteration), Long.MAX_VALUE);
    }
}
