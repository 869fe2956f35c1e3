package dev.weft.spark.task;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The broadcasts and cached RDDs that the next entry to a loop is likely to want again, by their content.
 *
 * <p>Each is kept by the loops that are using it, and by the inputs whose latest content it is. So an input that changes
 * between entries leaves nothing behind.
 */
public final class BroadcastCache {
    private static final int MOST_INPUTS = 128;

    private static final class Entry {
        final Object key;
        final Object value;
        final Runnable disposal;
        int references;

        Entry(Object key, Object value, Runnable disposal) {
            this.key = key;
            this.value = value;
            this.disposal = disposal;
        }
    }

    private final Map<Object, Entry> byContent = new HashMap<>();
    private final Map<Object, Entry> byInput = new LinkedHashMap<>();

    /** What one entry to a loop is using. */
    public final class Lease implements AutoCloseable {
        private final List<Entry> used = new ArrayList<>();

        /** @param key tells content apart, and values of different types */
        @SuppressWarnings("unchecked")
        public <T> T get(Object input, Object key, Supplier<T> maker, Consumer<T> disposal) {
            synchronized (BroadcastCache.this) {
                Entry entry = byContent.get(key);
                if (entry != null) {
                    entry.references++;
                }
                // First, to make room.
                drop(byInput.remove(input));
                if (entry == null) {
                    T value = maker.get();
                    entry = new Entry(key, value, () -> disposal.accept(value));
                    entry.references++;
                    byContent.put(key, entry);
                }
                used.add(entry);
                entry.references++;
                byInput.put(input, entry);
                if (byInput.size() > MOST_INPUTS) {
                    drop(byInput.remove(byInput.keySet().iterator().next()));
                }
                return (T) entry.value;
            }
        }

        @Override
        public void close() {
            synchronized (BroadcastCache.this) {
                used.forEach(BroadcastCache.this::drop);
                used.clear();
            }
        }
    }

    public synchronized boolean has(Object key) {
        return byContent.containsKey(key);
    }

    public Lease lease() {
        return new Lease();
    }

    /** Releases all that no loop is using, and the rest as soon as none is. */
    public synchronized void clear() {
        byInput.values().forEach(this::drop);
        byInput.clear();
    }

    private void drop(@Nullable Entry entry) {
        if (entry != null && --entry.references == 0) {
            byContent.remove(entry.key);
            entry.disposal.run();
        }
    }
}
