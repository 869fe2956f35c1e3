package dev.weft.analysis.dependency;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.constraint.Atoms;
import dev.weft.analysis.constraint.Formula;
import dev.weft.analysis.constraint.Linear;
import dev.weft.analysis.constraint.Progression;
import dev.weft.analysis.constraint.Solver;
import dev.weft.data.IntValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.Fact;
import dev.weft.loop.task.IterationRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether two iterations of a loop can collide on one variable. It serves at compile time, where inputs may be
 * symbols, and at the loop's entry, where they are numbers. Its cost does not depend on the number of iterations.
 */
final class DependencyCheck {
    /** The positions that a subscript covers, counted from 1. */
    private record Stretch(Linear from, Linear to) {}

    /** A touch within one iteration. A stretch is null for a whole dimension. */
    private record Footprint(
            Touch touch, @Nullable Stretch rows, @Nullable Stretch cols, Formula happens) {}

    private final String variable;
    private final List<Touch> touches;
    private final LoopInputs inputs;
    private final Atoms atoms = new Atoms();
    private final Solver solver = new Solver(atoms);
    private final SymbolicIteration earlier;
    private final SymbolicIteration later;
    private final Progression range;
    private final Linear earlierValue;
    private final Linear laterValue;

    private DependencyCheck(
            String variable, Usage usage, Term.Counter counter, @Nullable IterationRange values, LoopInputs inputs) {
        this.variable = variable;
        this.inputs = inputs;
        touches = new ArrayList<>();
        for (Touch touch : usage.touches()) {
            if (touch.kind() != Touch.Kind.MEASURE || usage.has(Touch.Kind.WRITE_WHOLE)) {
                touches.add(touch);
            }
        }
        earlier = new SymbolicIteration(atoms, inputs, null);
        later = new SymbolicIteration(atoms, inputs, earlier);
        range = values == null ? earlier.progression(counter) : Progression.of(values, atoms);
        earlierValue = range.anyValue();
        laterValue = range.anyValueBeyond(earlierValue);
        earlier.bind(counter, earlierValue);
        later.bind(counter, laterValue);
    }

    /**
     * Tests a variable that is written by subscript for cells in common, and any other for a value left over.
     *
     * @param values those of the loop's variable, at least two; null at compile time
     */
    static Verdict of(
            String variable,
            Usage usage,
            Term.Counter counter,
            @Nullable IterationRange values,
            Function<String, Fact> facts) {
        try {
            if (values == null && !new SymbolicIteration(new Atoms(), new LoopInputs(facts), null).isInt(counter)) {
                return new Verdict.Undecided(true, false);
            }
            DependencyCheck test = new DependencyCheck(variable, usage, counter, values, new LoopInputs(facts));
            return usage.has(Touch.Kind.WRITE_WHOLE) ? test.leftOvers() : test.commonCells();
        } catch (ArithmeticException overflow) {
            return new Verdict.Undecided(true, false);
        }
    }

    private Verdict commonCells() {
        if (keepsToOwnBand(true) || keepsToOwnBand(false)) {
            return Verdict.PROVEN;
        }
        for (Touch touch : touches) {
            stretch(earlier, touch.rows());
            stretch(earlier, touch.cols());
        }
        // Taken before the conditions are translated, since a proof seldom needs them.
        boolean dependsOnData = earlier.metUnknown();
        List<Footprint> earlierPrints = footprints(earlier);
        List<Footprint> laterPrints = footprints(later);
        List<Footprint> laterWrites = new ArrayList<>();
        for (Footprint print : laterPrints) {
            if (print.touch().writes()) {
                laterWrites.add(print);
            }
        }
        boolean proven = true;
        for (Footprint first : earlierPrints) {
            for (Footprint second : first.touch().writes() ? laterPrints : laterWrites) {
                Formula collide = overlap(first.rows(), second.rows())
                        .and(overlap(first.cols(), second.cols()))
                        .and(first.happens())
                        .and(second.happens())
                        .and(bothRun());
                proven = proven && solver.refutes(collide);
                long[] witness = proven ? null : earlyWitness(collide);
                if (witness != null) {
                    return collision(first, second, witness);
                }
                if (!proven && (solver.isExhausted() || !range.isConstant())) {
                    return undecided(dependsOnData);
                }
            }
        }
        return proven ? Verdict.PROVEN : undecided(dependsOnData);
    }

    /**
     * Whether each iteration has rows, or columns, to itself, if the subscripts differ only by constants. One question
     * then stands for all pairs of touches.
     */
    private boolean keepsToOwnBand(boolean rows) {
        Stretch first = band(earlier, rows);
        Stretch second = band(later, rows);
        return first != null
                && second != null
                && solver.refutes(overlap(first, second)
                        .and(Formula.assumeAtMost(first.from(), first.to()))
                        .and(Formula.assumeAtMost(second.from(), second.to()))
                        .and(bothRun()));
    }

    private @Nullable Stretch band(SymbolicIteration iteration, boolean rows) {
        Stretch band = null;
        for (Touch touch : touches) {
            Stretch next = stretch(iteration, rows ? touch.rows() : touch.cols());
            if (next == null) {
                return null;
            }
            if (band == null) {
                band = next;
            } else if (band.from().differsByConstant(next.from()) && band.to().differsByConstant(next.to())) {
                band = new Stretch(
                        next.from().constant() < band.from().constant() ? next.from() : band.from(),
                        next.to().constant() > band.to().constant() ? next.to() : band.to());
            } else {
                return null;
            }
        }
        return band;
    }

    private List<Footprint> footprints(SymbolicIteration iteration) {
        List<Footprint> prints = new ArrayList<>();
        for (Touch touch : touches) {
            Stretch rows = stretch(iteration, touch.rows());
            Stretch cols = stretch(iteration, touch.cols());
            Formula happens = exists(rows, inputs.size(variable, true))
                    .and(exists(cols, inputs.size(variable, false)))
                    .and(iteration.condition(touch.reached()).holds());
            prints.add(new Footprint(touch, rows, cols, happens));
        }
        return prints;
    }

    private static @Nullable Stretch stretch(SymbolicIteration iteration, Touch.@Nullable Interval interval) {
        return interval == null
                ? null
                : new Stretch(iteration.truncated(interval.from()), iteration.truncated(interval.to()));
    }

    /** A subscript out of range is an error, so it touches nothing. */
    private static Formula exists(@Nullable Stretch stretch, long size) {
        if (stretch == null) {
            return Formula.of(size != 0);
        }
        Formula valid = Formula.assumeAtMost(Linear.of(1), stretch.from())
                .and(Formula.assumeAtMost(stretch.from(), stretch.to()));
        return size == Fact.UNKNOWN ? valid : valid.and(Formula.assumeAtMost(stretch.to(), Linear.of(size)));
    }

    private Formula overlap(@Nullable Stretch a, @Nullable Stretch b) {
        if (a == null || b == null) {
            return Formula.Truth.TRUE;
        }
        if (a.from().equals(a.to()) && b.from().equals(b.to())) {
            return Formula.equal(a.from(), b.from());
        }
        return atoms.atMost(a.from(), b.to()).and(atoms.atMost(b.from(), a.to()));
    }

    private @Nullable String cell(Footprint a, Footprint b, long[] witness) {
        long row = firstInCommon(a.rows(), b.rows(), witness);
        long col = firstInCommon(a.cols(), b.cols(), witness);
        if (row == Fact.UNKNOWN || col == Fact.UNKNOWN) {
            return null;
        }
        return variable + "[" + row + (inputs.type(variable) == ValueType.LIST ? "" : ", " + col) + "]";
    }

    private long firstInCommon(@Nullable Stretch a, @Nullable Stretch b, long[] witness) {
        Linear ours = a == null ? Linear.of(1) : a.from();
        Linear theirs = b == null ? Linear.of(1) : b.from();
        return atoms.mentionsFree(ours) || atoms.mentionsFree(theirs)
                ? Fact.UNKNOWN
                : Math.max(ours.valueAt(witness), theirs.valueAt(witness));
    }

    /** It is proven if the variable is private after all, given how the conditions depend on each other. */
    private Verdict leftOvers() {
        boolean proven = true;
        for (Touch touch : touches) {
            proven = proven
                    && (!touch.isExposed()
                            || solver.refutes(exposed(earlier, touch).and(range.reaches(earlierValue))));
        }
        if (proven || solver.refutes(bothRun())) {
            return Verdict.PROVEN;
        }
        List<Touch> writes = new ArrayList<>();
        List<Touch> reads = new ArrayList<>();
        for (Touch touch : touches) {
            // Whether a later iteration reads the cells that were written by subscript is left to the run.
            if (touch.kind() == Touch.Kind.WRITE_WHOLE) {
                writes.add(touch);
            }
            // Only the run can tell whether a size has changed.
            if (touch.isExposed() && touch.kind() != Touch.Kind.MEASURE) {
                reads.add(touch);
            }
        }
        for (Touch read : reads) {
            for (Touch write : writes) {
                long[] witness = earlyWitness(earlier.condition(write.reached())
                        .holds()
                        .and(exposed(later, read))
                        .and(bothRun()));
                if (witness != null) {
                    return new Verdict.Collision(
                            access(write, true, earlierValue, witness), access(read, false, laterValue, witness), null);
                }
                if (solver.isExhausted() || !range.isConstant()) {
                    return undecided(earlier.metUnknown());
                }
            }
        }
        return undecided(earlier.metUnknown());
    }

    private static Formula exposed(SymbolicIteration iteration, Touch touch) {
        return iteration
                .condition(touch.reached())
                .holds()
                .and(iteration.condition(touch.assigned()).fails());
    }

    private Formula bothRun() {
        return range.reaches(earlierValue).and(range.reaches(laterValue));
    }

    /** A collision that is certain, and near the loop's start if there is one there, since that is easier to follow. */
    private long @Nullable [] earlyWitness(Formula collide) {
        long[] found = range.isConstant() ? solver.witness(collide) : null;
        if (found == null) {
            return null;
        }
        long step = requireNonNull(range.step()).constant();
        Linear steps = laterValue.minus(range.from()).times(Long.signum(step)).floorDivide(Math.absExact(step));
        for (long most = 1; most < steps.valueAt(found); most = Math.multiplyExact(most, 2)) {
            long[] sooner = solver.witness(collide.and(atoms.atMost(steps, Linear.of(most))));
            if (sooner != null) {
                return sooner;
            }
        }
        return found;
    }

    private Verdict collision(Footprint first, Footprint second, long[] witness) {
        return new Verdict.Collision(
                access(first.touch(), first.touch().writes(), earlierValue, witness),
                access(second.touch(), second.touch().writes(), laterValue, witness),
                cell(first, second, witness));
    }

    private static Refusals.Access access(Touch touch, boolean writes, Linear loopValue, long[] witness) {
        return new Refusals.Access(touch.span(), writes, new IntValue(loopValue.valueAt(witness)));
    }

    private Verdict undecided(boolean dependsOnData) {
        return new Verdict.Undecided(inputs.isLacking() || !range.isConstant(), dependsOnData);
    }
}
