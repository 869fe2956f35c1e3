package dev.weft.exec.step;

import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up the memory that values hold, only as far as it takes to tell whether that is enough. */
final class MemoryCounter {
    /** A variable or a list's entry, with a scalar in it. */
    static final int SLOT_BYTES = 32;

    private static final int OBJECT_BYTES = 96;

    /** Smaller values are counted each time that they are met, since remembering them would take as much memory. */
    private static final int LEAST_REMEMBERED_BYTES = 4096;

    private final Set<Object> counted;
    private long missing;

    MemoryCounter(long enough, Set<Object> counted) {
        this.missing = enough;
        this.counted = counted;
    }

    void add(List<? extends @Nullable Value> values) {
        Deque<Iterator<? extends @Nullable Value>> open = new ArrayDeque<>();
        open.add(values.iterator());
        while (!open.isEmpty() && !isEnough()) {
            if (!open.getFirst().hasNext()) {
                open.removeFirst();
                continue;
            }
            Value value = open.getFirst().next();
            missing -= SLOT_BYTES;
            if (value instanceof ListValue list && !counted.contains(list)) {
                missing -= OBJECT_BYTES;
                open.addLast(list.entries().iterator());
            } else if (value instanceof Grid || value instanceof StringValue) {
                long bytes = value instanceof StringValue string ? string.length() : value.bytes();
                missing -= bytes < LEAST_REMEMBERED_BYTES || counted.add(value) ? OBJECT_BYTES + bytes : 0;
            }
        }
    }

    boolean isEnough() {
        return missing <= 0;
    }
}
