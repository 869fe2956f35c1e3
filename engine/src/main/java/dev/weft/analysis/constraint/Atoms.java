package dev.weft.analysis.constraint;

import dev.weft.kernel.operator.BinaryOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The integer unknowns of one dependency test. Whatever is not linear, such as a minimum or a quotient, becomes a new
 * atom together with a formula that defines it.
 */
public final class Atoms {
    /** Bounds are doubles, so that they can be infinite. Those beyond this are dropped, so that the rest are exact. */
    private static final double LARGEST_BOUND = 0x1p50;

    private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

    /** @param free whether the script's value may be narrower than the definition says, so that no value is certain */
    private record Atom(double low, double high, boolean free, Formula definition) {}

    private final List<Atom> atoms = new ArrayList<>();
    private final Map<List<?>, Linear> derived = new HashMap<>();

    int count() {
        return atoms.size();
    }

    /** A value that the analysis does not know. */
    public Linear free(double low, double high) {
        return add(new Atom(low, high, true, Formula.Truth.TRUE));
    }

    public Linear free() {
        return free(-UNBOUNDED, UNBOUNDED);
    }

    /** An atom that really takes each value that {@link #define} allows it. */
    Linear bounded(double low, double high) {
        return add(new Atom(low, high, false, Formula.Truth.TRUE));
    }

    /** The definition must be satisfied wherever the atom is in scope. */
    Linear define(Linear atom, Formula definition) {
        Atom old = atoms.get(atom.atom(0));
        atoms.set(atom.atom(0), new Atom(old.low(), old.high(), old.free(), definition));
        return atom;
    }

    /** All that is known of an atom, its bounds included. */
    Formula definition(int number) {
        Atom atom = atoms.get(number);
        Formula all = atom.definition();
        if (Math.abs(atom.low()) < LARGEST_BOUND) {
            all = all.and(Formula.assumeAtMost(Linear.of((long) atom.low()), Linear.ofAtom(number)));
        }
        if (Math.abs(atom.high()) < LARGEST_BOUND) {
            all = all.and(Formula.assumeAtMost(Linear.ofAtom(number), Linear.of((long) atom.high())));
        }
        return all;
    }

    public boolean mentionsFree(Linear value) {
        for (int position = 0; position < value.size(); position++) {
            if (atoms.get(value.atom(position)).free()) {
                return true;
            }
        }
        return false;
    }

    double low(Linear value) {
        return -extreme(value, -1);
    }

    double high(Linear value) {
        return extreme(value, 1);
    }

    /** An upper bound of {@code sign * value}. */
    private double extreme(Linear value, double sign) {
        double sum = sign * (double) value.constant();
        boolean exact = Math.abs(sum) < LARGEST_BOUND;
        for (int position = 0; exact && position < value.size(); position++) {
            Atom atom = atoms.get(value.atom(position));
            double factor = sign * (double) value.factor(position);
            sum += factor * (factor > 0 ? atom.high() : atom.low());
            exact = Math.abs(sum) < LARGEST_BOUND;
        }
        return exact ? sum : UNBOUNDED;
    }

    /** Settled at once where the bounds suffice. */
    public Formula atMost(Linear small, Linear large) {
        Linear slack = large.minus(small);
        if (slack.isConstant()) {
            return Formula.of(slack.constant() >= 0);
        }
        if (low(slack) >= 0 || high(slack) < 0) {
            return Formula.of(low(slack) >= 0);
        }
        return new Formula.Constraint(slack, Formula.Relation.NOT_NEGATIVE);
    }

    Formula less(Linear small, Linear large) {
        return atMost(small.plus(1), large);
    }

    public Formula positive(Linear value) {
        return less(Linear.of(0), value);
    }

    public Formula negative(Linear value) {
        return less(value, Linear.of(0));
    }

    /** The two conditions must be each other's negation. */
    Linear choice(Formula condition, Linear whenTrue, Formula negation, Linear whenFalse) {
        if (condition == Formula.Truth.FALSE || negation == Formula.Truth.FALSE) {
            return condition == Formula.Truth.FALSE ? whenFalse : whenTrue;
        }
        Linear atom = bounded(Math.min(low(whenTrue), low(whenFalse)), Math.max(high(whenTrue), high(whenFalse)));
        return define(
                atom, condition.and(Formula.equal(atom, whenTrue)).or(negation.and(Formula.equal(atom, whenFalse))));
    }

    Linear min(Linear a, Linear b) {
        List<?> key = List.of(BinaryOp.MIN, a, b);
        Linear known = derived.get(key);
        return known != null ? known : remember(key, choice(atMost(a, b), a, less(b, a), b));
    }

    Linear max(Linear a, Linear b) {
        return min(a.times(-1), b.times(-1)).times(-1);
    }

    /** The quotient by a positive number, rounded down. */
    Linear floor(Linear dividend, long divisor) {
        if (dividend.divisor() % divisor == 0) {
            return dividend.floorDivide(divisor);
        }
        List<?> key = List.of(BinaryOp.DIVIDE, dividend, divisor);
        Linear known = derived.get(key);
        if (known != null) {
            return known;
        }
        Linear atom =
                bounded(Math.floor(low(dividend) / (double) divisor), Math.floor(high(dividend) / (double) divisor));
        Linear multiple = atom.times(divisor);
        return remember(key, define(atom, atMost(multiple, dividend).and(less(dividend, multiple.plus(divisor)))));
    }

    Linear ceil(Linear dividend, long divisor) {
        return floor(dividend.plus(divisor - 1), divisor);
    }

    /** The quotient by a positive number, rounded toward zero. */
    Linear truncate(Linear dividend, long divisor) {
        if (divisor == 1) {
            return dividend;
        }
        List<?> key = List.of(BinaryOp.QUOTIENT, dividend, divisor);
        Linear known = derived.get(key);
        if (known != null) {
            return known;
        }
        Formula down = atMost(Linear.of(0), dividend);
        return remember(key, choice(down, floor(dividend, divisor), negative(dividend), ceil(dividend, divisor)));
    }

    /** Multiplies out, so that {@code (i + 1) * k - i * k} is {@code k}. */
    Linear times(Linear a, Linear b) {
        Linear product = a.combine(b.constant(), b, a.constant())
                .minus(Linear.of(Math.multiplyExact(a.constant(), b.constant())));
        for (int left = 0; left < a.size(); left++) {
            for (int right = 0; right < b.size(); right++) {
                long factor = Math.multiplyExact(a.factor(left), b.factor(right));
                product = product.combine(1, product(a.atom(left), b.atom(right)), factor);
            }
        }
        return product;
    }

    private Linear product(int a, int b) {
        List<?> key = List.of(BinaryOp.MULTIPLY, Math.min(a, b), Math.max(a, b));
        Linear known = derived.get(key);
        if (known != null) {
            return known;
        }
        Linear product = free();
        Formula signs = Formula.Truth.TRUE;
        if (atoms.get(a).low() >= 0 || atoms.get(b).low() >= 0) {
            boolean firstScales = atoms.get(a).low() >= 0;
            Linear scale = Linear.ofAtom(firstScales ? a : b);
            Linear other = Linear.ofAtom(firstScales ? b : a);
            Linear zero = Linear.of(0);
            signs = positive(other)
                    .and(atMost(scale, product))
                    .or(negative(other).and(atMost(product, scale.times(-1))))
                    .or(Formula.equal(other, zero).and(Formula.equal(product, zero)));
        }
        return remember(key, define(product, signs));
    }

    private Linear add(Atom atom) {
        atoms.add(atom);
        return Linear.ofAtom(atoms.size() - 1);
    }

    private Linear remember(List<?> key, Linear value) {
        derived.put(key, value);
        return value;
    }
}
