package dev.weft.tests.parfor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/**
 * Runs a generated loop as a plain {@code for}, and notes for each {@code parfor} every cell that each iteration
 * touches. It shares no code with Weft.
 */
final class Oracle {
    /** What Weft reports as an error in the script. */
    static final class OutOfRange extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** How one loop must treat a variable, by the rules of docs/parfor.md. */
    enum Rule {
        /** Written only by subscript: no two iterations may touch a cell that one of them writes. */
        CELLS,
        /** Assigned whole: no iteration may read what an earlier one left. */
        LEFT_OVERS,
        /** A reduction. */
        EXEMPT
    }

    /** Both ends are included, and count from 1. */
    record Slice(int top, int bottom, int left, int right) {}

    /** What one iteration did to one variable. */
    private static final class Trace {
        final BitSet read = new BitSet();
        final BitSet written = new BitSet();
        boolean assigned;
        boolean usedLeftOver;
        boolean leftAnotherShape;
        boolean measuredLeftOver;
    }

    private record Pass(long value, Map<String, Trace> traces) {}

    private record Running(Map<String, double[][]> start, Pass pass) {}

    private final Map<String, double[][]> values = new HashMap<>();
    private final Deque<Running> running = new ArrayDeque<>();
    private final Set<String> collisions = new HashSet<>();

    /** Each in the words "A flow i 1 2": the variable, the kind, the loop's variable and the two iterations. */
    Set<String> collisions() {
        return collisions;
    }

    void declare(String name, int rows, int cols, IntToDoubleFunction cellInRowOrder) {
        double[][] cells = new double[rows][cols];
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                cells[row][col] = cellInRowOrder.applyAsDouble(row * cols + col);
            }
        }
        values.put(name, cells);
    }

    Slice whole(String name) {
        return new Slice(1, values.get(name).length, 1, values.get(name)[0].length);
    }

    /** Reads no cell. */
    int rows(String name) {
        for (Running loop : running) {
            Trace trace = trace(loop, name);
            trace.measuredLeftOver |= !trace.assigned;
        }
        return values.get(name).length;
    }

    /** A scalar is its own sum. */
    double read(String name) {
        return sum(name, whole(name));
    }

    double sum(String name, Slice slice) {
        touch(name, slice, false);
        double sum = 0;
        for (int row = slice.top(); row <= slice.bottom(); row++) {
            for (int col = slice.left(); col <= slice.right(); col++) {
                sum += values.get(name)[row - 1][col - 1];
            }
        }
        return sum;
    }

    void assign(String name, int rows, int cols, double value) {
        declare(name, rows, cols, cell -> value);
        for (Running loop : running) {
            double[][] start = loop.start().get(name);
            trace(loop, name).assigned = true;
            trace(loop, name).leftAnotherShape = start == null || start.length != rows;
        }
    }

    void assign(String name, double value) {
        assign(name, 1, 1, value);
    }

    void write(String name, Slice slice, DoubleUnaryOperator fromOld) {
        touch(name, slice, true);
        for (int row = slice.top(); row <= slice.bottom(); row++) {
            double[] cells = values.get(name)[row - 1];
            for (int col = slice.left(); col <= slice.right(); col++) {
                cells[col - 1] = fromOld.applyAsDouble(cells[col - 1]);
            }
        }
    }

    private void touch(String name, Slice slice, boolean writes) {
        Slice all = whole(name);
        if (slice.top() < 1 || slice.top() > slice.bottom() || slice.bottom() > all.bottom()) {
            throw new OutOfRange();
        }
        if (slice.left() < 1 || slice.left() > slice.right() || slice.right() > all.right()) {
            throw new OutOfRange();
        }
        for (Running loop : running) {
            Trace trace = trace(loop, name);
            // A write by subscript keeps the other cells, so it uses the old value too.
            trace.usedLeftOver |= !trace.assigned;
            trace.assigned |= writes;
            for (int row = slice.top(); row <= slice.bottom(); row++) {
                int start = (row - 1) * all.right();
                (writes ? trace.written : trace.read).set(start + slice.left() - 1, start + slice.right());
            }
        }
    }

    private static Trace trace(Running loop, String name) {
        return loop.pass().traces().computeIfAbsent(name, unused -> new Trace());
    }

    /** @param rules for each variable that the body assigns, if the loop is a {@code parfor}; else none */
    void loop(String variable, List<Long> range, Map<String, Rule> rules, Runnable body) {
        Map<String, double[][]> start = Map.copyOf(values);
        List<Pass> passes = new ArrayList<>();
        for (long value : range) {
            Pass pass = new Pass(value, new HashMap<>());
            running.push(new Running(start, pass));
            try {
                assign(variable, (double) value);
                body.run();
            } finally {
                running.pop();
                for (Pass earlier : passes) {
                    rules.forEach((name, rule) -> compare(name, rule, variable, earlier, pass));
                }
            }
            passes.add(pass);
        }
    }

    private void compare(String name, Rule rule, String variable, Pass earlier, Pass later) {
        Trace first = earlier.traces().getOrDefault(name, new Trace());
        Trace second = later.traces().getOrDefault(name, new Trace());
        Map<String, Boolean> found = switch (rule) {
            case EXEMPT -> Map.of();
            case LEFT_OVERS ->
                Map.of(
                        "flow",
                        (first.assigned && second.usedLeftOver) || (first.leftAnotherShape && second.measuredLeftOver));
            case CELLS ->
                Map.of(
                        "flow", first.written.intersects(second.read),
                        "anti", first.read.intersects(second.written),
                        "output", first.written.intersects(second.written));
        };
        found.forEach((kind, collides) -> {
            if (collides) {
                collisions.add(name + " " + kind + " " + variable + " " + earlier.value() + " " + later.value());
            }
        });
    }
}
