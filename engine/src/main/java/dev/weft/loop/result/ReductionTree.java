package dev.weft.loop.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Combines the partial results of consecutive leaves along a binary tree that their numbers alone fix.
 *
 * <p>A worker adds the leaves of its task and passes on the subtrees that are left; the merger adds those to a tree of its
 * own. Two nodes combine exactly when they are siblings, wherever that happens, so task boundaries leave no trace in the
 * result. Like the bits of a counter, at most two nodes of each level are held at a time.
 */
public final class ReductionTree<T> {
    /** The leaves from {@code index << level}, {@code 1 << level} of them. The value is null if none contributed. */
    public record Node<T>(int level, long index, @Nullable T value) {}

    private static final int MOST_LEAVES = 1024;

    /** A large accumulator gets a lower tree, since each level may hold a copy of it. */
    private static final int MOST_LARGE_LEAVES = 64;

    private static final long LARGE_CELLS = 1 << 18;

    private final BinaryOperator<T> combine;
    private final List<Node<T>> nodes = new ArrayList<>();

    /** {@code combine} gets the earlier value first, and may reuse either. */
    public ReductionTree(BinaryOperator<T> combine) {
        this.combine = combine;
    }

    /** How many iterations make one leaf: a power of two, so that a multiple of the largest suits every accumulator. */
    public static long leafSize(long iterations, long accumulatorCells) {
        long least = (iterations - 1) / (accumulatorCells >= LARGE_CELLS ? MOST_LARGE_LEAVES : MOST_LEAVES) + 1;
        return least <= 1 ? 1 : Long.highestOneBit(least - 1) << 1;
    }

    public void addLeaf(long leaf, @Nullable T value) {
        add(new Node<>(0, leaf, value));
    }

    /** The node must follow the last one without a gap, unless the tree has been drained since. */
    public void add(Node<T> node) {
        Node<T> right = node;
        while (!nodes.isEmpty() && (right.index & 1) == 1 && nodes.get(nodes.size() - 1).level == right.level) {
            Node<T> left = nodes.remove(nodes.size() - 1);
            right = new Node<>(right.level + 1, right.index >> 1, join(left.value, right.value));
        }
        nodes.add(right);
    }

    /** Removes the subtrees that are held, in order. */
    public List<Node<T>> drain() {
        List<Node<T>> drained = List.copyOf(nodes);
        nodes.clear();
        return drained;
    }

    /** Once every leaf is in: the combination of them all, or null if none contributed. */
    public @Nullable T finish() {
        T total = null;
        while (!nodes.isEmpty()) {
            total = join(nodes.remove(nodes.size() - 1).value, total);
        }
        return total;
    }

    private @Nullable T join(@Nullable T left, @Nullable T right) {
        return left == null ? right : right == null ? left : combine.apply(left, right);
    }
}
