package dev.weft.analysis.dependency;

import dev.weft.analysis.dependency.SubscriptLines.Line;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.loop.task.IterationRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Proves at a loop's entry that its iterations keep to their own cells of one result, from bounds on the subscripts alone.
 * It takes tens of nanoseconds where {@link DependencyCheck} takes microseconds, but proves less and never refuses. One
 * thread at a time uses it.
 */
final class IntervalTest {
    /** There is a question for each pair of touches, where the solver may need one for all. */
    private static final int MOST_TOUCHES = 32;

    private record Stretch(Line from, Line to) {}

    /** A stretch is null for a whole dimension. */
    private record Access(
            boolean writes,
            @Nullable Stretch rows,
            @Nullable Stretch cols) {}

    private final SubscriptLines lines;
    private final Access[] accesses;
    private final boolean applies;

    /** Whether every pair of touches has a subscript that depends on data, so that no collision is ever certain. */
    final boolean isBeyondRefusal;

    /** @param numbers by which {@link #proves} will ask for variables */
    IntervalTest(Usage usage, Term.Counter counter, ToIntFunction<String> numbers) {
        this.lines = new SubscriptLines(counter, numbers);
        this.applies = !usage.has(Touch.Kind.WRITE_WHOLE) && usage.touches().size() <= MOST_TOUCHES;
        List<Access> found = new ArrayList<>();
        boolean rowsOpaque = applies;
        boolean colsOpaque = applies;
        for (Touch touch : usage.touches()) {
            if (applies && touch.kind() != Touch.Kind.MEASURE) {
                found.add(new Access(touch.writes(), stretch(touch.rows()), stretch(touch.cols())));
                rowsOpaque &= isOpaque(touch.rows(), touch);
                colsOpaque &= isOpaque(touch.cols(), touch);
            }
        }
        this.accesses = found.toArray(new Access[0]);
        this.isBeyondRefusal = rowsOpaque || colsOpaque;
    }

    private @Nullable Stretch stretch(Touch.@Nullable Interval interval) {
        return interval == null ? null : new Stretch(lines.of(interval.from()), lines.of(interval.to()));
    }

    /** A read needs only to have a subscript, since it can collide with nothing but a write. */
    private static boolean isOpaque(Touch.@Nullable Interval interval, Touch touch) {
        return interval != null
                && (!touch.writes()
                        || isOpaque(interval.from() instanceof Term.Cast cast ? cast.operand() : interval.from()));
    }

    private static boolean isOpaque(Term term) {
        // Terms may share operands, so it does not go down both sides of a deep one.
        if (term instanceof Term.Binary binary) {
            boolean leftFirst = binary.left().depth() >= binary.right().depth();
            return isOpaque(leftFirst ? binary.left() : binary.right())
                    || (leftFirst ? binary.right() : binary.left()) instanceof Term.Unknown;
        }
        return term instanceof Term.Unknown
                || (term instanceof Term.Unary unary && isOpaque(unary.operand()))
                || (term instanceof Term.Cast cast && cast.type() == ValueType.DOUBLE && isOpaque(cast.operand()));
    }

    boolean proves(IterationRange range, IntFunction<@Nullable Value> variables) {
        if (!applies) {
            return false;
        }
        lines.evaluate(range, variables);
        double last = (double) (range.count() - 1);
        for (int i = 0; i < accesses.length; i++) {
            Access a = accesses[i];
            for (int j = i; j < accesses.length; j++) {
                Access b = accesses[j];
                if ((a.writes || b.writes) && !areApart(a.rows, b.rows, last) && !areApart(a.cols, b.cols, last)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether one stretch, in any iteration, has no position in common with the other in any other iteration. */
    private static boolean areApart(@Nullable Stretch a, @Nullable Stretch b, double last) {
        if (a == null || b == null || !(a.from.isWhole() && a.to.isWhole() && b.from.isWhole() && b.to.isWhole())) {
            return false;
        }
        if (a.to.highAt(0, last) < b.from.lowAt(0, last) || b.to.highAt(0, last) < a.from.lowAt(0, last)) {
            return true;
        }
        double slope = a.from.slope;
        if (slope == 0) {
            return false;
        }
        // They meet if they are this many iterations apart, in one direction or the other.
        double least = Math.ceil((a.from.low - b.to.highAt(slope, last)) / Math.abs(slope));
        double most = Math.floor((a.to.highAt(slope, last) - b.from.lowAt(slope, last)) / Math.abs(slope));
        return least > most || least > last || most < -last || (least == 0 && most == 0);
    }
}
