package dev.weft.lineage;

import dev.weft.runtime.Span;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What happened when a {@link Stage} ran. Only its last statement has effects, unless it has several blocks. */
final class Visit {
    /** From this many files, those of one {@code read} are listed as a group. */
    private static final int GROUP_FILES = 5;

    final Stage stage;
    /** Whether its statements shaped each other's plan, so that none can be left out. */
    final boolean isIndivisible;

    final long drawsBefore;
    boolean drew;
    long lineageCalls;
    /** The earlier visits whose files it read. */
    final BitSet writers = new BitSet();
    /** By the place of the call, then by name. */
    private final Map<String, Map<String, Trace.Input>> reads = new LinkedHashMap<>();

    Visit(Stage stage, boolean isIndivisible, long drawsBefore) {
        this.stage = stage;
        this.isIndivisible = isIndivisible;
        this.drawsBefore = drawsBefore;
    }

    void read(Trace.Input input, Span site) {
        // One pattern cannot stand for both relative and absolute names.
        String key = site + (input.name().startsWith("/") ? "/" : "");
        reads.computeIfAbsent(key, unused -> new LinkedHashMap<>()).putIfAbsent(input.name(), input);
    }

    void addInputs(Map<String, Trace.Input> single, List<Collection<Trace.Input>> grouped) {
        for (Map<String, Trace.Input> files : reads.values()) {
            if (files.size() >= GROUP_FILES) {
                grouped.add(files.values());
            } else {
                for (Trace.Input input : files.values()) {
                    single.putIfAbsent(input.name() + input.hash() + input.sidecarHash(), input);
                }
            }
        }
    }
}
