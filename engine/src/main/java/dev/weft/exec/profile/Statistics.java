package dev.weft.exec.profile;

import dev.weft.runtime.Figures;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Where a run's time went, gathered from all its workers. */
public final class Statistics {
    private static final int LONGEST_LABEL = 70;

    public static final class Tally {
        private final LongAdder count = new LongAdder();
        private final LongAdder nanos = new LongAdder();

        public void add(long elapsedNanos) {
            count.increment();
            nanos.add(elapsedNanos);
        }

        long count() {
            return count.sum();
        }

        double seconds() {
            return nanos.sum() / 1e9;
        }
    }

    private static final class LoopTally {
        final Tally entries = new Tally();
        final Map<Integer, Long> iterationsByWorker = new ConcurrentSkipListMap<>();
        final Map<String, Long> iterationsByPlace = new ConcurrentSkipListMap<>();
        final Map<String, Long> counters = new ConcurrentSkipListMap<>();
        final LongAdder tracked = new LongAdder();
    }

    private final long started = System.nanoTime();
    private final Map<String, Tally> operations = new ConcurrentHashMap<>();
    private final Map<String, LoopTally> loops = new ConcurrentHashMap<>();
    private final Map<String, Long> counters = new ConcurrentSkipListMap<>();
    private final Tally plans = new Tally();
    private final LongAdder recompilations = new LongAdder();
    private final Tally compilations = new Tally();

    public Tally operation(Span span, String what) {
        String label = what.lines().findFirst().orElse("");
        label = label.length() > LONGEST_LABEL ? label.substring(0, LONGEST_LABEL - 3) + "..." : label;
        return operations.computeIfAbsent(place(span) + "  " + label, unused -> new Tally());
    }

    public void planned(long nanos, boolean again) {
        plans.add(nanos);
        recompilations.add(again ? 1 : 0);
    }

    public void count(String what, long amount) {
        counters.merge(what, amount, Long::sum);
    }

    public void compiled(long nanos) {
        compilations.add(nanos);
    }

    public void loopRan(Span loop, long nanos, boolean tracked) {
        tally(loop).entries.add(nanos);
        tally(loop).tracked.add(tracked ? 1 : 0);
    }

    public void workerRan(Span loop, int worker, long iterations) {
        tally(loop).iterationsByWorker.merge(worker, iterations, Long::sum);
    }

    public void ranElsewhere(Span loop, String place, long iterations) {
        tally(loop).iterationsByPlace.merge(place, iterations, Long::sum);
    }

    public void count(Span loop, String what, long amount) {
        tally(loop).counters.merge(what, amount, Long::sum);
    }

    private LoopTally tally(Span loop) {
        return loops.computeIfAbsent(place(loop), unused -> new LoopTally());
    }

    private static String place(Span span) {
        return span.source().name() + ":" + span.line();
    }

    public String report(long seed, int mostOperations) {
        List<String> lines = new ArrayList<>();
        lines.add(Figures.format("Run time: %.3f s", (System.nanoTime() - started) / 1e9));
        lines.add("Seed: " + seed);
        lines.add(Figures.format(
                "Blocks planned: %d, of which recompiled: %d (%.3f s)",
                plans.count(), recompilations.sum(), plans.seconds()));
        lines.add(Figures.format(
                "Loops compiled to bytecode: %d (%.3f s)", compilations.count(), compilations.seconds()));
        new TreeMap<>(loops)
                .forEach((place, loop) -> lines.add(Figures.format(
                        "parfor at %s: %.3f s, entries: %d, checked at run time: %d, iterations by local worker: %s%s%s",
                        place,
                        loop.entries.seconds(),
                        loop.entries.count(),
                        loop.tracked.sum(),
                        loop.iterationsByWorker.values(),
                        loop.iterationsByPlace.isEmpty() ? "" : ", elsewhere: " + loop.iterationsByPlace,
                        listed(loop.counters))));
        if (!counters.isEmpty()) {
            lines.add("Data:");
            counters.forEach((what, count) -> lines.add("  " + what + ": " + count));
        }
        lines.add("Costliest operations (own seconds on all workers, count, place):");
        operations.entrySet().stream()
                .filter(entry -> entry.getValue().count() > 0)
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().seconds()))
                .limit(mostOperations)
                .forEach(entry -> lines.add(Figures.format(
                        "%9.3f %10d  %s",
                        entry.getValue().seconds(), entry.getValue().count(), entry.getKey())));
        return String.join("\n", lines);
    }

    private static String listed(Map<String, Long> counters) {
        return counters.entrySet().stream()
                .map(counter -> ", " + counter.getKey() + ": " + counter.getValue())
                .collect(Collectors.joining());
    }
}
