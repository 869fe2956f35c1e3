package dev.weft.tests;

import dev.weft.runtime.Threshold;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Moves some thresholds of fast paths, and notes which paths are reached meanwhile. */
final class Forcing implements Threshold.Overrides {
    static final int NEVER = Integer.MAX_VALUE;

    private final Map<Threshold, Integer> sizes;
    private final Set<Threshold> reached = ConcurrentHashMap.newKeySet();

    Forcing(Map<Threshold, Integer> sizes) {
        this.sizes = sizes;
    }

    <T> T during(Supplier<T> work) {
        Threshold.override(this);
        try {
            return work.get();
        } finally {
            Threshold.override(null);
        }
    }

    Set<Threshold> reached() {
        return reached;
    }

    @Override
    public int sizeOf(Threshold threshold) {
        return sizes.getOrDefault(threshold, threshold.usualSize());
    }

    @Override
    public void onReached(Threshold threshold) {
        reached.add(threshold);
    }
}
