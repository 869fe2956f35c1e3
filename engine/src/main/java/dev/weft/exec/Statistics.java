package dev.weft.exec;

import dev.weft.data.Value;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Where a run's time went, gathered from all its workers. */
final class Statistics {
    private static final int LONGEST_LABEL = 70;

    private static final class Tally {
        final LongAdder count = new LongAdder();
        final LongAdder nanos = new LongAdder();

        void add(long elapsedNanos) {
            count.increment();
            nanos.add(elapsedNanos);
        }
    }

    private static final class LoopTally {
        final Tally entries = new Tally();
        final Map<Integer, LongAdder> iterationsByWorker = new ConcurrentSkipListMap<>();
        final Map<String, LongAdder> iterationsByPlace = new ConcurrentSkipListMap<>();
        final Map<String, LongAdder> counters = new ConcurrentSkipListMap<>();
        final LongAdder tracked = new LongAdder();
    }

    private final long started = System.nanoTime();
    private final Map<String, Tally> operations = new ConcurrentHashMap<>();
    private final Map<String, LoopTally> loops = new ConcurrentHashMap<>();
    private final Map<String, LongAdder> counters = new ConcurrentSkipListMap<>();
    private final Tally plans = new Tally();
    private final LongAdder recompilations = new LongAdder();
    private final Tally compilations = new Tally();

    /** The node, timed if it is an operation of any weight. */
    Node timed(Expr expr, Node node) {
        return isTrivial(expr) ? node : timed(expr.span(), Printer.text(expr), node);
    }

    static boolean isTrivial(Expr expr) {
        return expr instanceof Expr.Literal || expr instanceof Expr.Variable;
    }

    Node timed(Span span, String what, Node node) {
        String label = what.lines().findFirst().orElse("");
        label = label.length() > LONGEST_LABEL ? label.substring(0, LONGEST_LABEL - 3) + "..." : label;
        Tally tally = operations.computeIfAbsent(place(span) + "  " + label, unused -> new Tally());
        return table -> {
            Machine machine = table.context.machine;
            long outer = machine.nestedNanos;
            machine.nestedNanos = 0;
            long start = System.nanoTime();
            Value value = node.evaluate(table);
            long elapsed = System.nanoTime() - start;
            tally.add(elapsed - machine.nestedNanos);
            machine.nestedNanos = outer + elapsed;
            return value;
        };
    }

    void planned(long nanos, boolean again) {
        plans.add(nanos);
        recompilations.add(again ? 1 : 0);
    }

    void count(String what, long amount) {
        counters.computeIfAbsent(what, unused -> new LongAdder()).add(amount);
    }

    void compiled(long nanos) {
        compilations.add(nanos);
    }

    void loopRan(Span loop, long nanos, boolean tracked) {
        tally(loop).entries.add(nanos);
        tally(loop).tracked.add(tracked ? 1 : 0);
    }

    void workerRan(Span loop, int worker, long iterations) {
        tally(loop)
                .iterationsByWorker
                .computeIfAbsent(worker, unused -> new LongAdder())
                .add(iterations);
    }

    void ranElsewhere(Span loop, String place, long iterations) {
        tally(loop)
                .iterationsByPlace
                .computeIfAbsent(place, unused -> new LongAdder())
                .add(iterations);
    }

    void count(Span loop, String what, long amount) {
        tally(loop).counters.computeIfAbsent(what, unused -> new LongAdder()).add(amount);
    }

    private LoopTally tally(Span loop) {
        return loops.computeIfAbsent(place(loop), unused -> new LoopTally());
    }

    private static String place(Span span) {
        return span.source().name() + ":" + span.line();
    }

    String report(long seed, int mostOperations) {
        List<String> lines = new ArrayList<>();
        lines.add(format("Run time: %.3f s", seconds(System.nanoTime() - started)));
        lines.add("Seed: " + seed);
        lines.add(format(
                "Blocks planned: %d, of which recompiled: %d (%.3f s)",
                plans.count.sum(), recompilations.sum(), seconds(plans.nanos.sum())));
        lines.add(format(
                "Loops compiled to bytecode: %d (%.3f s)",
                compilations.count.sum(), seconds(compilations.nanos.sum())));
        new TreeMap<>(loops)
                .forEach((place, loop) -> lines.add(format(
                        "parfor at %s: %.3f s, entries: %d, checked at run time: %d, iterations by local worker: %s%s%s",
                        place,
                        seconds(loop.entries.nanos.sum()),
                        loop.entries.count.sum(),
                        loop.tracked.sum(),
                        loop.iterationsByWorker.values(),
                        loop.iterationsByPlace.isEmpty() ? "" : ", elsewhere: " + loop.iterationsByPlace,
                        loop.counters.entrySet().stream()
                                .map(counter -> ", " + counter.getKey() + ": " + counter.getValue())
                                .collect(Collectors.joining()))));
        if (!counters.isEmpty()) {
            lines.add("Data:");
            counters.forEach((what, count) -> lines.add("  " + what + ": " + count));
        }
        lines.add("Costliest operations (own seconds on all workers, count, place):");
        operations.entrySet().stream()
                .filter(entry -> entry.getValue().count.sum() > 0)
                .sorted(Comparator.comparingLong(
                        entry -> -entry.getValue().nanos.sum()))
                .limit(mostOperations)
                .forEach(entry -> lines.add(format(
                        "%9.3f %10d  %s",
                        seconds(entry.getValue().nanos.sum()),
                        entry.getValue().count.sum(),
                        entry.getKey())));
        return String.join("\n", lines);
    }

    static double seconds(long nanos) {
        return nanos / 1e9;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
