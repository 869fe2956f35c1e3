package dev.weft.analysis.constraint;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A constant plus whole multiples of numbered integer unknowns, the {@link Atoms}. Arithmetic is exact or throws
 * {@link ArithmeticException}.
 */
public final class Linear {
    /** Ascending. */
    private final int[] atoms;

    /** None is zero. */
    private final long[] factors;

    private final long constant;

    private Linear(int[] atoms, long[] factors, long constant) {
        this.atoms = atoms;
        this.factors = factors;
        this.constant = constant;
    }

    public static Linear of(long constant) {
        return new Linear(new int[0], new long[0], constant);
    }

    static Linear ofAtom(int atom) {
        return new Linear(new int[] {atom}, new long[] {1}, 0);
    }

    /** How many atoms it mentions. */
    int size() {
        return atoms.length;
    }

    int atom(int position) {
        return atoms[position];
    }

    long factor(int position) {
        return factors[position];
    }

    public long constant() {
        return constant;
    }

    boolean isConstant() {
        return atoms.length == 0;
    }

    long factorOf(int atom) {
        int position = Arrays.binarySearch(atoms, atom);
        return position < 0 ? 0 : factors[position];
    }

    public boolean differsByConstant(Linear other) {
        return Arrays.equals(atoms, other.atoms) && Arrays.equals(factors, other.factors);
    }

    Linear plus(long amount) {
        return new Linear(atoms, factors, Math.addExact(constant, amount));
    }

    public Linear plus(Linear other) {
        return combine(1, other, 1);
    }

    public Linear minus(Linear other) {
        return combine(1, other, -1);
    }

    public Linear times(long multiplier) {
        return combine(multiplier, this, 0);
    }

    /** {@code ours * this + theirs * other}. */
    Linear combine(long ours, Linear other, long theirs) {
        int[] merged = new int[atoms.length + other.atoms.length];
        long[] sums = new long[merged.length];
        int size = 0;
        for (int a = 0, b = 0; a < atoms.length || b < other.atoms.length; ) {
            int next = Math.min(
                    a < atoms.length ? atoms[a] : Integer.MAX_VALUE,
                    b < other.atoms.length ? other.atoms[b] : Integer.MAX_VALUE);
            long left = a < atoms.length && atoms[a] == next ? factors[a++] : 0;
            long right = b < other.atoms.length && other.atoms[b] == next ? other.factors[b++] : 0;
            merged[size] = next;
            sums[size] = weighted(ours, left, theirs, right);
            size += sums[size] == 0 ? 0 : 1;
        }
        return new Linear(
                Arrays.copyOf(merged, size),
                Arrays.copyOf(sums, size),
                weighted(ours, constant, theirs, other.constant));
    }

    /** The replacement may mention the atom itself. */
    Linear substitute(int atom, Linear replacement) {
        long factor = factorOf(atom);
        return factor == 0 ? this : combine(1, replacement.minus(ofAtom(atom)), factor);
    }

    /** The greatest common divisor of the factors; 0 for a constant. */
    long divisor() {
        long divisor = 0;
        for (long factor : factors) {
            divisor = gcd(divisor, factor);
        }
        return divisor;
    }

    /** Divides the factors and the constant by a positive number, rounding each down. */
    public Linear floorDivide(long divisor) {
        if (divisor == 1) {
            return this;
        }
        long[] quotients = new long[factors.length];
        for (int position = 0; position < factors.length; position++) {
            quotients[position] = Math.floorDiv(factors[position], divisor);
        }
        // Multiplying by one drops the factors that have become zero.
        return new Linear(atoms, quotients, Math.floorDiv(constant, divisor)).times(1);
    }

    public long valueAt(long[] atomValues) {
        long value = constant;
        for (int position = 0; position < atoms.length; position++) {
            value = weighted(1, value, factors[position], atomValues[atoms[position]]);
        }
        return value;
    }

    static long gcd(long a, long b) {
        return b == 0 ? Math.absExact(a) : gcd(b, a % b);
    }

    private static long weighted(long weight, long value, long otherWeight, long otherValue) {
        return Math.addExact(Math.multiplyExact(weight, value), Math.multiplyExact(otherWeight, otherValue));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Linear linear && constant == linear.constant && differsByConstant(linear);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * Arrays.hashCode(atoms) + Arrays.hashCode(factors)) + Long.hashCode(constant);
    }
}
