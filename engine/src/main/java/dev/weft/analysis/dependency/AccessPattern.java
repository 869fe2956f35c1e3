package dev.weft.analysis.dependency;

import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.loop.task.Task;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The regions of a matrix that stretches of iterations read, found by bounding its subscripts. Bounds, unlike affine
 * forms, also follow the {@code min}, {@code %%} and {@code if} with which scripts cut blocks and tiles.
 */
final class AccessPattern implements Slicing {
    /** A task is bounded in this many stretches, so that its tiles do not blur into whole rows. */
    private static final int MOST_STRETCHES = 64;

    /** Two regions become one if that adds no more than this share to them. */
    private static final double SLACK = 0.5;

    private static final int MOST_READS = 256;

    private final List<Touch> reads;
    private final Term.Counter counter;
    private final LoopValues range;
    private final Shape shape;
    private final Function<String, Fact> inputs;

    private AccessPattern(
            List<Touch> reads, Term.Counter counter, LoopValues range, Shape shape, Function<String, Fact> inputs) {
        this.reads = reads;
        this.counter = counter;
        this.range = range;
        this.shape = shape;
        this.inputs = inputs;
    }

    /** Null if an iteration may need the whole matrix. */
    static @Nullable Slicing of(
            List<Touch> reads, Term.Counter counter, LoopValues range, Shape shape, Function<String, Fact> inputs) {
        if (reads.size() > MOST_READS || reads.stream().anyMatch(read -> read.rows() == null && read.cols() == null)) {
            return null;
        }
        AccessPattern pattern = new AccessPattern(reads, counter, range, shape, inputs);
        for (long iteration : pattern.samples()) {
            long cells = pattern.regions(new Task(iteration, iteration + 1)).stream()
                    .mapToLong(Region::cells)
                    .sum();
            if (cells >= shape.cells()) {
                return null;
            }
        }
        return pattern;
    }

    private long[] samples() {
        return new long[] {0, range.count() / 2, range.count() - 1};
    }

    @Override
    public Shape shape() {
        return shape;
    }

    @Override
    public Format format() {
        Region largest = new Region(0, 0, 0, 0);
        for (long iteration : samples()) {
            Stretch stretch = new Stretch(iteration, iteration);
            for (Touch read : reads) {
                Region region = stretch.region(read);
                largest = region != null && region.cells() > largest.cells() ? region : largest;
            }
        }
        if (largest.width() == shape.width()) {
            return largest.height() == 1 ? Format.ROW : Format.ROW_BLOCK;
        }
        if (largest.height() == shape.height()) {
            return largest.width() == 1 ? Format.COLUMN : Format.COLUMN_BLOCK;
        }
        return Format.TILE;
    }

    @Override
    public List<Region> regions(Task task) {
        List<Region> regions = new ArrayList<>();
        long length = (task.size() - 1) / MOST_STRETCHES + 1;
        for (long from = task.from(); from < task.until(); ) {
            long until = from + Math.min(length, task.until() - from);
            Stretch stretch = new Stretch(from, until - 1);
            for (Touch read : reads) {
                Region region = stretch.region(read);
                if (region != null) {
                    add(region, regions);
                }
            }
            from = until;
        }
        return regions;
    }

    private static void add(Region region, List<Region> regions) {
        for (int i = regions.size() - 1; i >= 0; i--) {
            Region other = regions.get(i);
            Region hull = other.hull(region);
            boolean inLine = hull.height() == Math.min(other.height(), region.height())
                    || hull.width() == Math.min(other.width(), region.width());
            long apart = other.cells() + region.cells();
            if (hull.cells() <= apart + (inLine ? SLACK * Math.min(other.cells(), region.cells()) : 0)) {
                regions.remove(i);
                add(hull, regions);
                return;
            }
        }
        regions.add(region);
    }

    /** What the terms of the body come to in some consecutive iterations. */
    private final class Stretch {
        private final IdentityHashMap<Term, Optional<Bounds>> known = new IdentityHashMap<>();
        private final LoopInputs values = new LoopInputs(inputs);

        Stretch(long first, long last) {
            known.put(
                    counter,
                    Optional.ofNullable(Bounds.between(
                            range.variableAt(first).asDouble(),
                            range.variableAt(last).asDouble(),
                            range instanceof IterationRange)));
        }

        /** Null if the read is not reached, or can only fail. */
        @Nullable
        Region region(Touch read) {
            Bounds reached = bounds(read.reached());
            if (reached != null && reached.isNever()) {
                return null;
            }
            long top = first(read.rows(), shape.height());
            long left = first(read.cols(), shape.width());
            long rows = end(read.rows(), shape.height()) - top;
            long cols = end(read.cols(), shape.width()) - left;
            return rows > 0 && cols > 0 ? new Region(top, left, rows, cols) : null;
        }

        private long first(Touch.@Nullable Interval subscript, long size) {
            Bounds from = subscript == null ? null : bounds(subscript.from());
            return from == null ? 0 : Math.min(size, Math.max(0, (long) from.low() - 1));
        }

        private long end(Touch.@Nullable Interval subscript, long size) {
            Bounds to = subscript == null ? null : bounds(subscript.to());
            return to == null ? size : Math.min(size, Math.max(0, (long) to.high()));
        }

        private @Nullable Bounds bounds(Term term) {
            Optional<Bounds> bounds = known.get(term);
            if (bounds == null) {
                bounds = Optional.ofNullable(compute(term));
                known.put(term, bounds);
            }
            return bounds.orElse(null);
        }

        private @Nullable Bounds compute(Term term) {
            if (term instanceof Term.Unary unary) {
                Bounds operand = bounds(unary.operand());
                return operand == null ? null : operand.apply(unary.op());
            }
            if (term instanceof Term.Binary binary) {
                Bounds left = bounds(binary.left());
                Bounds right = bounds(binary.right());
                return left == null || right == null ? null : left.apply(binary.op(), right);
            }
            if (term instanceof Term.Cast cast) {
                Bounds operand = bounds(cast.operand());
                return operand != null && cast.type() == ValueType.INT ? operand.truncated() : operand;
            }
            if (term instanceof Term.Counter inner) {
                Bounds ends = either(inner.from(), inner.to());
                if (ends == null || inner.truncates()) {
                    return ends == null ? null : ends.truncated();
                }
                boolean whole = isWhole(inner.from()) && (inner.step() == null || isWhole(inner.step()));
                return Bounds.between(Math.floor(ends.low()), Math.ceil(ends.high()), whole);
            }
            if (term instanceof Term.Choice choice) {
                Bounds condition = bounds(choice.condition());
                return condition != null && (condition.isAlways() || condition.isNever())
                        ? bounds(condition.isAlways() ? choice.whenTrue() : choice.whenFalse())
                        : either(choice.whenTrue(), choice.whenFalse());
            }
            Scalar value = values.constant(term);
            return value == null || value instanceof StringValue ? null : Bounds.of(value.asDouble());
        }

        private boolean isWhole(Term term) {
            Bounds bounds = bounds(term);
            return bounds != null && bounds.whole();
        }

        private @Nullable Bounds either(Term one, Term other) {
            Bounds a = bounds(one);
            Bounds b = bounds(other);
            return a == null || b == null ? null : a.hull(b);
        }
    }
}
