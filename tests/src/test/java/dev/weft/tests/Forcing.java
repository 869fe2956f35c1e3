package dev.weft.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.Threshold;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Moves some thresholds of fast paths, and notes which paths are reached meanwhile. */
public final class Forcing {
    /** The build names this class to the engine. */
    public static final class Current implements Threshold.Overrides {
        @Override
        public int sizeOf(Threshold threshold) {
            return current.sizes.getOrDefault(threshold, threshold.usualSize());
        }

        @Override
        public void onReached(Threshold threshold) {
            current.reached.add(threshold);
        }
    }

    public static final int NEVER = Integer.MAX_VALUE;

    private static final Forcing NONE = new Forcing(Map.of());
    private static volatile Forcing current = NONE;

    private final Map<Threshold, Integer> sizes;
    private final Set<Threshold> reached = ConcurrentHashMap.newKeySet();

    public Forcing(Map<Threshold, Integer> sizes) {
        this.sizes = sizes;
    }

    /** It holds for the whole JVM, so no other script may run meanwhile. */
    public <T> T during(Supplier<T> work) {
        assertThat(System.getProperty("weft.test.thresholds")).isEqualTo(Current.class.getName());
        current = this;
        try {
            return work.get();
        } finally {
            current = NONE;
        }
    }

    public Set<Threshold> reached() {
        return reached;
    }
}
