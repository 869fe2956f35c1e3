package dev.weft.kernel.operator;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.runtime.ScriptError;

/**
 * The values of {@code seq}, for a column and for a loop alike.
 *
 * @param last the end itself, if rounding would take the last of some fractions past it
 */
public record Sequence(double first, double step, double last, long count) {
    /** A value that is this many steps past the end still counts, as in R. */
    private static final double SLACK = 1e-10;

    public static double usualStep(double from, double to) {
        return from > to ? -1 : 1;
    }

    /**
     * It is empty if the step leads away from the end.
     *
     * @throws ScriptError if a number is not finite, or the step is zero
     */
    public static Sequence of(double from, double to, double step) {
        long count = length(from, to, step);
        if (count < 0) {
            throw impossible(from, to, step);
        }
        double last = from + (double) (count - 1) * step;
        boolean overshoots = step > 0 ? last > to : last < to;
        return new Sequence(from, step, overshoots && !(isWhole(from) && isWhole(step)) ? to : last, count);
    }

    /** How many values there are, or -1 where {@link #of} fails. */
    public static long length(double from, double to, double step) {
        if (!Double.isFinite(from) || !Double.isFinite(to) || !Double.isFinite(step) || step == 0) {
            return -1;
        }
        if (step > 0 ? from > to : from < to) {
            return 0;
        }
        double steps = Math.floor(Double.isInfinite(to - from) ? to / step - from / step : (to - from) / step);
        double beyond = (from + (steps + 1) * step - to) * Math.signum(step);
        boolean oneMore = from != to && beyond <= slack(from, to, step);
        return Double.isNaN(steps) ? Long.MAX_VALUE : (long) (steps + (oneMore ? 2 : 1));
    }

    /** Whole numbers need none. Far from zero, the rounding of the ends outweighs the usual share of a step. */
    private static double slack(double from, double to, double step) {
        if (isWhole(from) && isWhole(to) && isWhole(step)) {
            return 0;
        }
        double rounding = 2 * Math.ulp(Math.max(Math.abs(from), Math.abs(to)));
        return Math.max(SLACK * Math.abs(step), Math.min(rounding, Math.abs(step) / 16));
    }

    public static ScriptError impossible(double from, double to, double step) {
        return new ScriptError(
                "seq cannot go from " + from + " to " + to + " with a step of " + step,
                "give finite numbers, and a step that is not zero and points toward the end");
    }

    private static boolean isWhole(double number) {
        return number == Math.rint(number);
    }

    /** Whether an int can hold the number. */
    public static boolean fitsInt(Scalar number) {
        return number instanceof IntValue
                || (number.type().isNumeric() && isWhole(number.asDouble()) && Math.abs(number.asDouble()) < 0x1p63);
    }

    public double valueAt(long index) {
        return index == count - 1 ? last : first + (double) index * step;
    }
}
