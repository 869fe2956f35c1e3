package dev.weft.analysis.constraint;

import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.TypeRule;
import dev.weft.kernel.operator.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * A script's number as a fraction of {@link Atoms}, in the cases where its arithmetic is that of mathematics. Each
 * operation gives null outside them.
 *
 * <p>Ints qualify, since overflow is an error. Doubles qualify while they are small and their denominator is a power of
 * two. One rounded division is tolerated too, as in {@code i / 3 + 1}: such a value is exact whenever it is whole, and
 * otherwise too far from a whole number for rounding to matter. All that may follow is adding whole numbers to it,
 * comparing it with them and rounding it.
 *
 * @param denominator positive, and without a factor common to the whole numerator
 * @param isInt whether it is certainly an int
 */
public record Quantity(Linear numerator, long denominator, boolean isInt) {
    /** Leaves 13 bits of a double for the rounding errors of {@code Term.MAX_DEPTH} additions. */
    private static final double LARGEST_NUMERATOR = 0x1p40;

    private static final long LARGEST_DENOMINATOR = 1 << 30;
    private static final int MOST_ATOMS_IN_PRODUCT = 16;

    public static Quantity ofInt(Linear value) {
        return new Quantity(value, 1, true);
    }

    public static @Nullable Quantity of(Scalar constant, Atoms atoms) {
        if (constant instanceof IntValue whole) {
            return ofInt(Linear.of(whole.value()));
        }
        if (constant instanceof StringValue) {
            return null;
        }
        for (long denominator = 1; denominator <= LARGEST_DENOMINATOR; denominator *= 2) {
            double scaled = constant.asDouble() * (double) denominator;
            if (scaled == Math.rint(scaled)) {
                return ofDouble(Linear.of((long) scaled), denominator, atoms);
            }
        }
        return null;
    }

    static @Nullable Quantity ofDouble(Linear numerator, long denominator, Atoms atoms) {
        if (atoms.low(numerator) < -LARGEST_NUMERATOR
                || atoms.high(numerator) > LARGEST_NUMERATOR
                || denominator > LARGEST_DENOMINATOR) {
            return null;
        }
        long common = Linear.gcd(denominator, Linear.gcd(numerator.divisor(), numerator.constant()));
        return new Quantity(numerator.floorDivide(common), denominator / common, false);
    }

    public boolean isWhole() {
        return denominator == 1;
    }

    private boolean isExact() {
        return Long.bitCount(denominator) == 1;
    }

    public @Nullable Quantity asDouble(Atoms atoms) {
        return ofDouble(numerator, denominator, atoms);
    }

    public Linear truncated(Atoms atoms) {
        return atoms.truncate(numerator, denominator);
    }

    public @Nullable Quantity apply(UnaryOp op, Atoms atoms) {
        if (op == UnaryOp.NEGATE) {
            return new Quantity(numerator.times(-1), denominator, isInt);
        }
        Linear whole = switch (op) {
            case FLOOR -> atoms.floor(numerator, denominator);
            case CEIL -> atoms.ceil(numerator, denominator);
            case ROUND, ROUND_ZEROING -> atoms.floor(numerator.times(2).plus(denominator), 2 * denominator);
            case ABS -> isWhole() ? atoms.max(numerator, numerator.times(-1)) : null;
            default -> null;
        };
        return whole == null ? null : ofDouble(whole, 1, atoms);
    }

    public @Nullable Quantity apply(BinaryOp op, Quantity right, Atoms atoms) {
        boolean ints = isInt && right.isInt && op.typeRule() == TypeRule.KEEPS_INTS;
        if (!ints && (asDouble(atoms) == null || right.asDouble(atoms) == null)) {
            return null;
        }
        boolean exact = isExact() && right.isExact();
        long denominators = denominator * right.denominator;
        return switch (op) {
            case ADD, SUBTRACT -> {
                long weight = op == BinaryOp.ADD ? denominator : -denominator;
                Linear sum = numerator.combine(right.denominator, right.numerator, weight);
                yield exact || isWhole() || right.isWhole() ? typed(ints, sum, denominators, atoms) : null;
            }
            case MULTIPLY ->
                exact && numerator.size() * right.numerator.size() <= MOST_ATOMS_IN_PRODUCT
                        ? typed(ints, atoms.times(numerator, right.numerator), denominators, atoms)
                        : null;
            case DIVIDE, QUOTIENT, MODULO -> exact ? divide(op, right, ints, atoms) : null;
            case MIN -> denominators == 1 ? typed(ints, atoms.min(numerator, right.numerator), 1, atoms) : null;
            case MAX -> denominators == 1 ? typed(ints, atoms.max(numerator, right.numerator), 1, atoms) : null;
            default -> null;
        };
    }

    private @Nullable Quantity divide(BinaryOp op, Quantity right, boolean ints, Atoms atoms) {
        long divisor = right.numerator.constant();
        if (!right.numerator.isConstant() || divisor == 0) {
            return null;
        }
        Linear above = numerator.times(Long.signum(divisor) * right.denominator);
        long below = Math.multiplyExact(Math.absExact(divisor), denominator);
        Quantity ratio = ints ? new Quantity(above, below, false) : ofDouble(above, below, atoms);
        if (op == BinaryOp.DIVIDE || ratio == null) {
            return ratio;
        }
        Quantity quotient = typed(ints, ratio.truncated(atoms), 1, atoms);
        if (op == BinaryOp.QUOTIENT || quotient == null) {
            return quotient;
        }
        Quantity multiple = quotient.apply(BinaryOp.MULTIPLY, right, atoms);
        return multiple == null ? null : apply(BinaryOp.SUBTRACT, multiple, atoms);
    }

    /** The two conditions must be each other's negation. */
    public static @Nullable Quantity choice(
            Formula condition, Quantity whenTrue, Formula negation, Quantity whenFalse, Atoms atoms) {
        if (!whenTrue.isWhole() || !whenFalse.isWhole()) {
            return null;
        }
        Linear chosen = atoms.choice(condition, whenTrue.numerator, negation, whenFalse.numerator);
        return typed(whenTrue.isInt && whenFalse.isInt, chosen, 1, atoms);
    }

    private static @Nullable Quantity typed(boolean isInt, Linear numerator, long denominator, Atoms atoms) {
        return isInt ? ofInt(numerator) : ofDouble(numerator, denominator, atoms);
    }
}
