package dev.weft.cluster.config;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pekko.actor.Address;

/** The nodes that are worth greeting: those that were named, and for a while those that were only heard of. */
public final class Contacts {
    private static final long MEMORY_NANOS = Duration.ofDays(1).toNanos();

    private final List<Address> named;
    private final Map<Address, Long> heardAt = new LinkedHashMap<>();

    public Contacts(List<Address> named) {
        this.named = named;
    }

    /** If all nodes are given the same list, the first is the one to found the cluster. */
    public boolean isFirst(Address self) {
        return named.indexOf(self) == 0;
    }

    public synchronized void remember(Address node) {
        heardAt.put(node, System.nanoTime());
    }

    public synchronized Set<Address> others(Address self) {
        heardAt.values().removeIf(time -> System.nanoTime() - time > MEMORY_NANOS);
        Set<Address> all = new LinkedHashSet<>(named);
        all.addAll(heardAt.keySet());
        all.remove(self);
        return all;
    }
}
