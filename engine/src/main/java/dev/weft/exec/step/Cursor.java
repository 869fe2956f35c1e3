package dev.weft.exec.step;

import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.kernel.operator.Sequence;
import dev.weft.loop.task.FractionalRange;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.runtime.RandomStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks through iterations for a loop body, whether that is interpreted or compiled. */
public abstract class Cursor {
    /** The loop variable in the current iteration. If that is a double, the iteration's number. */
    public long value;

    /** How many iterations after the current one have begun ahead of their turn. It must not stop before them. */
    public int begun;

    /** Those of the whole entry, of which it may go through only some. */
    public final LoopValues values;

    private final long first;
    private final long step;
    private final @Nullable Sequence fractions;

    public Cursor(LoopValues values) {
        this.values = values;
        this.first = values instanceof IterationRange ints ? ints.first() : 0;
        this.step = values instanceof IterationRange ints ? ints.step() : 1;
        this.fractions = values instanceof FractionalRange range ? range.values() : null;
    }

    public final boolean isFractional() {
        return fractions != null;
    }

    public final boolean countsUp() {
        return step == 1 && fractions == null;
    }

    public final void moveTo(long iteration) {
        value = first + iteration * step;
    }

    /** The loop variable, if it is a double. */
    public final double fraction() {
        return Objects.requireNonNull(fractions).valueAt(value);
    }

    public final Scalar variable() {
        return variable(0);
    }

    /** The loop variable so many iterations after the current one. */
    public final Scalar variable(int ahead) {
        long later = value + ahead * step;
        return fractions == null ? new IntValue(later) : new DoubleValue(fractions.valueAt(later));
    }

    /** The random stream of that iteration, or null if the loop does not draw. */
    public abstract @Nullable RandomStream stream(int ahead);

    /** How many iterations after the current one it is willing to go through without a stop. */
    public abstract long upcoming();

    /** Moves to the next iteration, if there is one for now. */
    public abstract boolean advance();

    /** How many iterations after the current one count up from it by one, and need nothing from {@link #advance}. */
    public abstract long following();

    /** Counts some of those as done. */
    public abstract void skip(int count);
}
