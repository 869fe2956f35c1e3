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

    private static final class Stock {
        final Object key;
        final Object goods;
        final Runnable disposal;
        int keepers;

        Stock(Object key, Object goods, Runnable disposal) {
            this.key = key;
            this.goods = goods;
            this.disposal = disposal;
        }
    }

    private final Map<Object, Stock> byContent = new HashMap<>();
    private final Map<Object, Stock> byInput = new LinkedHashMap<>();

    /** What one entry to a loop is using. */
    public final class Lease implements AutoCloseable {
        private final List<Stock> used = new ArrayList<>();

        /** @param key tells content apart, and goods of different types */
        @SuppressWarnings("unchecked")
        public <T> T get(Object input, Object key, Supplier<T> maker, Consumer<T> disposal) {
            synchronized (BroadcastCache.this) {
                Stock stock = byContent.get(key);
                if (stock != null) {
                    stock.keepers++;
                }
                // First, to make room.
                drop(byInput.remove(input));
                if (stock == null) {
                    T goods = maker.get();
                    stock = new Stock(key, goods, () -> disposal.accept(goods));
                    stock.keepers++;
                    byContent.put(key, stock);
                }
                used.add(stock);
                stock.keepers++;
                byInput.put(input, stock);
                if (byInput.size() > MOST_INPUTS) {
                    drop(byInput.remove(byInput.keySet().iterator().next()));
                }
                return (T) stock.goods;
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

    private void drop(@Nullable Stock stock) {
        if (stock != null && --stock.keepers == 0) {
            byContent.remove(stock.key);
            stock.disposal.run();
        }
    }
}
