package dev.weft.analysis.constraint;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Linear constraints over the integers, decided as in Pugh's Omega test without its dark shadow. Equations are solved
 * exactly, which includes the GCD test. Inequalities go through Fourier-Motzkin elimination with rounding, which
 * includes the Banerjee and interval tests.
 */
final class IntegerSystem {
    /** Elimination can square the number of inequalities. Dropping some only makes the answer less sharp. */
    private static final int MOST_INEQUALITIES = 100;

    /** How to find an atom once those that were eliminated after it are known. */
    private record Step(int atom, @Nullable Linear replacement, List<Linear> bounds) {}

    private final int atomCount;
    private final List<Linear> equations;
    private final List<Step> steps = new ArrayList<>();
    private List<Linear> inequalities;
    private boolean complete = true;
    private int work;

    /** Each equation is zero, and each inequality is not negative. */
    IntegerSystem(int atomCount, List<Linear> equations, List<Linear> inequalities) {
        this.atomCount = atomCount;
        this.equations = new ArrayList<>(equations);
        this.inequalities = new ArrayList<>(inequalities);
    }

    /** False only if there is no solution. Call it once. */
    boolean mayBeSolvable() {
        while (!equations.isEmpty()) {
            if (!reduceLastEquation()) {
                return false;
            }
        }
        while (tighten()) {
            if (inequalities.isEmpty()) {
                return true;
            }
            eliminate(cheapestAtom());
        }
        return false;
    }

    /** After {@link #mayBeSolvable}, the values of the atoms in a solution, or null if none is found. */
    long @Nullable [] solution() {
        long[] values = new long[atomCount];
        for (int position = steps.size() - 1; position >= 0; position--) {
            Step step = steps.get(position);
            if (step.replacement() != null) {
                values[step.atom()] = step.replacement().valueAt(values);
            } else if (!chooseWithinBounds(step, values)) {
                return null;
            }
        }
        return complete ? values : null;
    }

    /** Roughly how many constraints have been handled. */
    int work() {
        return work;
    }

    /** Solves for an atom if its factor is 1 or -1, and otherwise takes one step of Euclid's algorithm towards that. */
    private boolean reduceLastEquation() {
        Linear equation = equations.remove(equations.size() - 1);
        long divisor = equation.divisor();
        if (divisor == 0 || equation.constant() % divisor != 0) {
            return equation.constant() == 0;
        }
        int smallest = 0;
        for (int position = 1; position < equation.size(); position++) {
            if (Math.abs(equation.factor(position)) <= Math.abs(equation.factor(smallest))) {
                smallest = position;
            }
        }
        int atom = equation.atom(smallest);
        Linear reduced = equation.floorDivide(divisor).times(Long.signum(equation.factor(smallest)));
        long factor = reduced.factorOf(atom);
        // With another factor than 1 the atom stays, as a new unknown, and the other factors become remainders.
        Linear replacement = Linear.ofAtom(atom).combine(factor == 1 ? 1 : 2, reduced.floorDivide(factor), -1);
        equations.add(reduced);
        substitute(equations, atom, replacement);
        substitute(inequalities, atom, replacement);
        steps.add(new Step(atom, replacement, List.of()));
        return true;
    }

    private void substitute(List<Linear> constraints, int atom, Linear replacement) {
        for (int position = 0; position < constraints.size(); position++) {
            constraints.set(position, constraints.get(position).substitute(atom, replacement));
        }
        work += constraints.size();
    }

    /** Rounds each inequality to the integers and keeps the stricter of parallel ones. False on a contradiction. */
    private boolean tighten() {
        List<Linear> kept = new ArrayList<>();
        for (Linear inequality : inequalities) {
            if (!inequality.isConstant()) {
                keepIfStricter(inequality.floorDivide(inequality.divisor()), kept);
            } else if (inequality.constant() < 0) {
                return false;
            }
        }
        work += inequalities.size();
        inequalities = kept;
        return true;
    }

    private void keepIfStricter(Linear inequality, List<Linear> kept) {
        for (int position = 0; position < kept.size(); position++) {
            if (kept.get(position).differsByConstant(inequality)) {
                if (inequality.constant() < kept.get(position).constant()) {
                    kept.set(position, inequality);
                }
                return;
            }
        }
        if (kept.size() < MOST_INEQUALITIES) {
            kept.add(inequality);
        } else {
            complete = false;
        }
    }

    /** Prefers an atom whose elimination is exact, because all its lower or all its upper bounds have a factor of 1. */
    private int cheapestAtom() {
        int[] counts = new int[2 * atomCount];
        boolean[] scaled = new boolean[2 * atomCount];
        for (Linear inequality : inequalities) {
            for (int position = 0; position < inequality.size(); position++) {
                int side = 2 * inequality.atom(position) + (inequality.factor(position) > 0 ? 0 : 1);
                counts[side]++;
                scaled[side] |= Math.abs(inequality.factor(position)) != 1;
            }
        }
        int best = -1;
        int lowestCost = Integer.MAX_VALUE;
        for (int atom = atomCount - 1; atom >= 0; atom--) {
            int lower = counts[2 * atom];
            int upper = counts[2 * atom + 1];
            int cost = lower * upper + (scaled[2 * atom] && scaled[2 * atom + 1] ? MOST_INEQUALITIES : 0);
            if (lower + upper > 0 && cost < lowestCost) {
                best = atom;
                lowestCost = cost;
            }
        }
        return best;
    }

    private void eliminate(int atom) {
        List<Linear> bounds = new ArrayList<>();
        List<Linear> rest = new ArrayList<>();
        for (Linear inequality : inequalities) {
            (inequality.factorOf(atom) == 0 ? rest : bounds).add(inequality);
        }
        for (Linear lower : bounds) {
            for (Linear upper : bounds) {
                if (lower.factorOf(atom) > 0 && upper.factorOf(atom) < 0) {
                    rest.add(lower.combine(-upper.factorOf(atom), upper, lower.factorOf(atom)));
                }
            }
        }
        inequalities = rest;
        steps.add(new Step(atom, null, bounds));
    }

    /** Takes the value nearest to zero. */
    private static boolean chooseWithinBounds(Step step, long[] values) {
        long low = Long.MIN_VALUE;
        long high = Long.MAX_VALUE;
        for (Linear bound : step.bounds()) {
            long factor = bound.factorOf(step.atom());
            long rest = bound.valueAt(values);
            if (factor > 0) {
                low = Math.max(low, Math.negateExact(Math.floorDiv(rest, factor)));
            } else {
                high = Math.min(high, Math.floorDiv(rest, -factor));
            }
        }
        values[step.atom()] = Math.max(low, Math.min(high, 0));
        return low <= high;
    }
}
