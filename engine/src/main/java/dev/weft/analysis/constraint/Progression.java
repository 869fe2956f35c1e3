package dev.weft.analysis.constraint;

import dev.weft.loop.task.IterationRange;
import org.jspecify.annotations.Nullable;

/**
 * The values of a loop's variable, in terms of {@link Atoms}.
 *
 * @param step null for a range that runs by one in a direction that is not known
 */
public record Progression(Linear from, Linear to, @Nullable Linear step, Atoms atoms) {
    /** Runs up or down by one, whichever reaches {@code to}. */
    public static Progression between(Linear from, Linear to, Atoms atoms) {
        boolean up = atoms.atMost(from, to) == Formula.Truth.TRUE;
        boolean down = atoms.atMost(to, from) == Formula.Truth.TRUE;
        return new Progression(from, to, up || down ? Linear.of(up ? 1 : -1) : null, atoms);
    }

    public static Progression of(IterationRange range, Atoms atoms) {
        return new Progression(
                Linear.of(range.first()), Linear.of(range.valueAt(range.count() - 1)), Linear.of(range.step()), atoms);
    }

    public boolean isConstant() {
        return from.isConstant() && to.isConstant() && step != null && step.isConstant();
    }

    /** Any one of the values. */
    public Linear anyValue() {
        if (step == null) {
            Linear value =
                    atoms.bounded(Math.min(atoms.low(from), atoms.low(to)), Math.max(atoms.high(from), atoms.high(to)));
            return atoms.define(value, reaches(value));
        }
        Linear steps = atoms.bounded(0, mostSteps());
        Linear value = from.plus(atoms.times(step, steps));
        atoms.define(steps, reaches(value));
        return value;
    }

    /** Any value beyond a given one, where it {@link #reaches} that far. It is a later one if the step is known. */
    public Linear anyValueBeyond(Linear value) {
        Linear gap = atoms.bounded(0, mostSteps()).plus(1);
        return value.plus(step == null ? gap : atoms.times(step, gap));
    }

    /** Whether the loop gets as far as a value that lies a whole number of steps from its start. */
    public Formula reaches(Linear value) {
        Formula up = step == null ? atoms.atMost(from, value) : atoms.positive(step);
        Formula down = step == null ? atoms.atMost(value, from) : atoms.negative(step);
        return up.and(atoms.atMost(value, to)).or(down.and(atoms.atMost(to, value)));
    }

    private double mostSteps() {
        Linear distance = to.minus(from);
        double stride = step != null && step.isConstant() ? Math.max(1, Math.abs((double) step.constant())) : 1;
        return Math.floor(Math.max(Math.abs(atoms.low(distance)), Math.abs(atoms.high(distance))) / stride);
    }
}
