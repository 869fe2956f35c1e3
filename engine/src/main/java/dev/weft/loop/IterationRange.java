package dev.weft.loop;

import dev.weft.runtime.ScriptError;

/** The values of a loop variable. Iterations are numbered from 0, in the order in which {@code for} visits them. */
public record IterationRange(long first, long step, long count) {
    /** Runs up or down by one, whichever reaches {@code to}. */
    public static IterationRange of(long from, long to) {
        return of(from, to, stepToward(from, to));
    }

    public static long stepToward(long from, long to) {
        return from <= to ? 1 : -1;
    }

    public static IterationRange of(long from, long to, long step) {
        return new IterationRange(from, step, count(from, to, step));
    }

    public static long count(long from, long to, long step) {
        if (step == 0) {
            throw new ScriptError(
                    "the loop's step truncates to 0", "loop over whole numbers and scale them in the body");
        }
        if (step > 0 ? from > to : from < to) {
            return 0;
        }
        long steps = step == 1 ? to - from : Long.divideUnsigned(step > 0 ? to - from : from - to, Math.abs(step));
        if (steps < 0 || steps == Long.MAX_VALUE) {
            throw new ScriptError("the loop has more iterations than an int can count", "check its bounds");
        }
        return steps + 1;
    }

    public long valueAt(long iteration) {
        return first + iteration * step;
    }
}
