package dev.weft.cluster.node;

import dev.weft.serialization.codec.Digest;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a node keeps by the hash of its content, for all loops and drivers, up to a total weight. The entry that was used
 * longest ago goes first: a cache that admits by frequency would turn away the input of the very next loop.
 */
final class ContentCache<V> {
    private record Entry<V>(V value, long weight) {}

    private final long mostWeight;
    private final ToLongFunction<V> weigher;
    private final Map<Digest, Entry<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Digest, CompletableFuture<Optional<V>>> loading = new HashMap<>();
    private long weight;

    ContentCache(long mostWeight, ToLongFunction<V> weigher) {
        this.mostWeight = mostWeight;
        this.weigher = weigher;
    }

    /** Of several that want the same content at once, one loads it. If that one fails, the next tries its own way. */
    V get(Digest digest, Supplier<V> loader) {
        CompletableFuture<Optional<V>> own = new CompletableFuture<>();
        while (true) {
            CompletableFuture<Optional<V>> other;
            synchronized (this) {
                Entry<V> known = entries.get(digest);
                if (known != null) {
                    return known.value();
                }
                other = loading.putIfAbsent(digest, own);
            }
            Optional<V> loaded = other != null ? other.join() : Optional.of(load(digest, loader, own));
            if (loaded.isPresent()) {
                return loaded.get();
            }
        }
    }

    private V load(Digest digest, Supplier<V> loader, CompletableFuture<Optional<V>> waiters) {
        V value = null;
        try {
            value = loader.get();
            return value;
        } finally {
            settle(digest, value);
            waiters.complete(Optional.ofNullable(value));
        }
    }

    private synchronized void settle(Digest digest, @Nullable V value) {
        loading.remove(digest);
        Entry<V> entry = value == null ? null : new Entry<>(value, weigher.applyAsLong(value));
        if (entry != null && entry.weight() <= mostWeight) {
            for (Iterator<Entry<V>> oldest = entries.values().iterator(); weight + entry.weight() > mostWeight; ) {
                weight -= oldest.next().weight();
                oldest.remove();
            }
            entries.put(digest, entry);
            weight += entry.weight();
        }
    }

    /** This counts as a use, since the loop that asks is about to read it. */
    synchronized boolean has(Digest digest) {
        return entries.get(digest) != null;
    }

    synchronized long weight() {
        return weight;
    }
}
