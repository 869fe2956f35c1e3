package dev.weft.analysis.constraint;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides formulas by splitting them into {@link IntegerSystem}s. Its effort is bounded by counting, never by a clock,
 * because its answers decide what is a reduction, and so the bits of a result.
 */
public final class Solver {
    private static final int EFFORT = 200_000;

    /** Once a proof has failed, the run will find any collision anyway. */
    private static final int EFFORT_AFTER_DOUBT = 4_000;

    private static final int MOST_SPLITS = 32;

    /** The constraints of one case. It is certain if any values that satisfy them really occur. */
    private final class Case {
        final List<Linear> equations = new ArrayList<>();
        final List<Linear> inequalities = new ArrayList<>();
        final List<Formula.Either> choices = new ArrayList<>();
        final BitSet defined = new BitSet();
        boolean certain = true;

        Case with(Formula formula) {
            Case next = new Case();
            next.equations.addAll(equations);
            next.inequalities.addAll(inequalities);
            next.choices.addAll(choices);
            next.defined.or(defined);
            next.certain = certain;
            next.add(formula);
            return next;
        }

        /** Breadth first, so that the choices that are nearest to the question are split first. */
        private void add(Formula formula) {
            Deque<Formula> waiting = new ArrayDeque<>();
            for (Formula next = formula; next != null && --effort > 0; next = waiting.poll()) {
                if (next instanceof Formula.Both both) {
                    waiting.add(both.first());
                    waiting.add(both.second());
                } else if (next instanceof Formula.Either either) {
                    choices.add(either);
                } else if (next instanceof Formula.Constraint constraint) {
                    add(constraint, waiting);
                } else if (next == Formula.Truth.FALSE) {
                    equations.add(Linear.of(1));
                }
            }
        }

        private void add(Formula.Constraint constraint, Deque<Formula> definitions) {
            Linear value = constraint.value();
            (constraint.relation() == Formula.Relation.IS_ZERO ? equations : inequalities).add(value);
            certain &= constraint.relation() == Formula.Relation.ASSUMED_NOT_NEGATIVE || !atoms.mentionsFree(value);
            for (int position = 0; position < value.size(); position++) {
                if (!defined.get(value.atom(position))) {
                    defined.set(value.atom(position));
                    definitions.add(atoms.definition(value.atom(position)));
                }
            }
        }
    }

    private final Atoms atoms;
    private int effort = EFFORT;
    private boolean doubt;

    public Solver(Atoms atoms) {
        this.atoms = atoms;
    }

    /** Whether it is proven that the formula never holds. */
    public boolean refutes(Formula formula) {
        effort--;
        return formula == Formula.Truth.FALSE || refutes(new Case().with(formula), 0);
    }

    /** Values of the atoms that really occur and satisfy the formula, or null if none are found. */
    public long @Nullable [] witness(Formula formula) {
        if (!doubt) {
            doubt = true;
            effort = EFFORT_AFTER_DOUBT;
        }
        effort--;
        return formula == Formula.Truth.FALSE ? null : witness(new Case().with(formula), 0);
    }

    public boolean isExhausted() {
        return effort <= 0;
    }

    private boolean refutes(Case current, int splits) {
        if (isExhausted()) {
            return false;
        }
        if (solve(current) == null) {
            return true;
        }
        if (splits == current.choices.size() || splits == MOST_SPLITS) {
            return false;
        }
        Formula.Either choice = current.choices.get(splits);
        return refutes(current.with(choice.first()), splits + 1) && refutes(current.with(choice.second()), splits + 1);
    }

    private long @Nullable [] witness(Case current, int splits) {
        IntegerSystem system = isExhausted() || !current.certain || splits > MOST_SPLITS ? null : solve(current);
        if (system == null) {
            return null;
        }
        if (splits == current.choices.size()) {
            return system.solution();
        }
        Formula.Either choice = current.choices.get(splits);
        long[] found = witness(current.with(choice.first()), splits + 1);
        return found != null ? found : witness(current.with(choice.second()), splits + 1);
    }

    /** Null if the case is impossible. */
    private @Nullable IntegerSystem solve(Case current) {
        IntegerSystem system = new IntegerSystem(atoms.count(), current.equations, current.inequalities);
        boolean solvable = system.mayBeSolvable();
        effort -= system.work();
        return solvable ? system : null;
    }
}
