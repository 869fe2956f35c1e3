package dev.weft.data;

import dev.weft.runtime.threads.MemoryGuard;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * An immutable list from which one with a changed or a further entry, or one less at either end, is made in logarithmic time. Versions share all
 * nodes but those on the path to that entry.
 */
final class EntryTree extends AbstractList<Value> implements RandomAccess {
    private static final int BITS = 5;
    private static final int MASK = (1 << BITS) - 1;
    /** Dropping an entry costs about as much as copying this many. */
    private static final int LEAST_KEPT_PER_DROPPED = 16;

    /** Holds entries if {@code shift} is 0, else further nodes. Each is just as long as it needs to be. */
    private final Object[] root;

    private final int shift;
    /** The place of the first entry. */
    private final int first;

    private final int size;

    private EntryTree(Object[] root, int shift, int first, int size) {
        this.root = root;
        this.shift = shift;
        this.first = first;
        this.size = size;
    }

    static EntryTree of(List<Value> entries) {
        if (entries instanceof EntryTree tree) {
            return tree;
        }
        Object[] level = entries.toArray(new Object[0]);
        int shift = 0;
        for (; level.length > 1 << BITS; shift += BITS) {
            Object[] above = new Object[((level.length - 1) >> BITS) + 1];
            for (int i = 0; i < above.length; i++) {
                above[i] = Arrays.copyOfRange(level, i << BITS, Math.min(level.length, (i + 1) << BITS));
            }
            level = above;
        }
        return new EntryTree(level, shift, 0, entries.size());
    }

    /** @param index that of an entry to replace, or the size to append */
    EntryTree with(int index, Value entry) {
        Objects.checkIndex(index, size + 1);
        boolean grows = (first + index) >> shift > MASK;
        int top = grows ? shift + BITS : shift;
        return new EntryTree(
                with(grows ? new Object[] {root} : root, top, first + index, entry),
                top,
                first,
                Math.max(size, index + 1));
    }

    /** Keeps no entry alive that lies outside the range. */
    EntryTree range(int from, int until) {
        int kept = until - from;
        if (size - kept > kept / LEAST_KEPT_PER_DROPPED || first > kept) {
            MemoryGuard.charge((long) Long.BYTES * kept);
            return of(subList(from, until));
        }
        Object[] rest = root;
        for (int dropped = 0; dropped < size - kept; dropped++) {
            rest = with(rest, shift, first + (dropped < from ? dropped : dropped + kept), BooleanValue.FALSE);
        }
        return new EntryTree(rest, shift, first + from, kept);
    }

    private static Object[] with(Object[] node, int shift, int index, Value entry) {
        int place = index >> shift & MASK;
        Object[] copy = Arrays.copyOf(node, Math.max(node.length, place + 1));
        copy[place] = shift == 0
                ? entry
                : with(place < node.length ? (Object[]) node[place] : new Object[0], shift - BITS, index, entry);
        return copy;
    }

    @Override
    public Value get(int index) {
        Objects.checkIndex(index, size);
        Object[] node = root;
        for (int level = shift; level > 0; level -= BITS) {
            node = (Object[]) node[(first + index) >> level & MASK];
        }
        return (Value) node[(first + index) & MASK];
    }

    @Override
    public int size() {
        return size;
    }
}
