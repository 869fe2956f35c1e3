package dev.weft.data;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An immutable list that grows in constant time. Longer versions share the array of shorter ones: the first to append
 * to a version claims the next free place, and any other gets a copy.
 */
final class AppendedEntries extends AbstractList<Value> implements RandomAccess {
    private final Value[] array;
    private final AtomicInteger claimed;
    private final int size;

    private AppendedEntries(Value[] array, AtomicInteger claimed, int size) {
        this.array = array;
        this.claimed = claimed;
        this.size = size;
    }

    static List<Value> of(List<Value> entries, Value last) {
        int size = entries.size();
        if (entries instanceof AppendedEntries shorter
                && size < shorter.array.length
                && shorter.claimed.compareAndSet(size, size + 1)) {
            shorter.array[size] = last;
            return new AppendedEntries(shorter.array, shorter.claimed, size + 1);
        }
        Value[] array = entries.toArray(new Value[size + size / 2 + 4]);
        array[size] = last;
        return new AppendedEntries(array, new AtomicInteger(size + 1), size + 1);
    }

    @Override
    public Value get(int index) {
        return array[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }
}
