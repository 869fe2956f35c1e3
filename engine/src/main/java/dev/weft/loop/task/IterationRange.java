package dev.weft.loop.task;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.runtime.ScriptError;

/** The values of a loop variable that is an int. */
public record IterationRange(
        long first, long step, @Override long count) implements LoopValues {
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
            throw new ScriptError("the loop's step is 0", "give a step that points toward the end");
        }
        if (step > 0 ? from > to : from < to) {
            return 0;
        }
        long steps = step == 1 ? to - from : Long.divideUnsigned(step > 0 ? to - from : from - to, Math.abs(step));
        if (steps < 0 || steps == Long.MAX_VALUE) {
            throw tooLong();
        }
        return steps + 1;
    }

    static ScriptError tooLong() {
        return new ScriptError("the loop has more iterations than an int can count", "check its bounds");
    }

    @Override
    public Scalar variableAt(long iteration) {
        return new IntValue(valueAt(iteration));
    }

    public long valueAt(long iteration) {
        return first + iteration * step;
    }
}
