package dev.weft.analysis.dependency;

import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest value that a scalar takes. Rounding is monotonic, so applying an operation to the ends
 * bounds what the script computes, to the last bit. Each operation gives null where it knows no finite bounds.
 *
 * @param whole whether every value is a whole number
 */
record Bounds(double low, double high, boolean whole) {
    static final Bounds FALSE = new Bounds(0, 0, true);
    static final Bounds TRUE = new Bounds(1, 1, true);

    /** Up to here ints and doubles agree. */
    private static final double LARGEST = 0x1p50;

    static @Nullable Bounds of(double value) {
        return between(value, value, false);
    }

    static @Nullable Bounds between(double a, double b, boolean whole) {
        boolean finite = Math.abs(a) <= LARGEST && Math.abs(b) <= LARGEST;
        return finite ? new Bounds(Math.min(a, b), Math.max(a, b), whole || (a == b && a == Math.rint(a))) : null;
    }

    Bounds hull(Bounds other) {
        return new Bounds(Math.min(low, other.low), Math.max(high, other.high), whole && other.whole);
    }

    Bounds truncated() {
        return new Bounds((double) (long) low, (double) (long) high, true);
    }

    boolean isNever() {
        return low == 0 && high == 0;
    }

    boolean isAlways() {
        return low > 0 || high < 0;
    }

    private boolean isPoint() {
        return low == high;
    }

    private Bounds truth() {
        return new Bounds(isAlways() ? 1 : 0, isNever() ? 0 : 1, true);
    }

    @Nullable
    Bounds apply(UnaryOp op) {
        return switch (op) {
            case NEGATE -> between(-low, -high, whole);
            case FLOOR, CEIL, ROUND -> between(op.apply(low), op.apply(high), true);
            case ABS -> between(Math.max(0, Math.max(low, -high)), Math.max(-low, high), whole);
            case SQRT -> between(op.apply(low), op.apply(high), false);
            case NOT -> between(1 - truth().low, 1 - truth().high, true);
            default -> isPoint() ? of(op.apply(low)) : null;
        };
    }

    @Nullable
    Bounds apply(BinaryOp op, Bounds right) {
        return switch (op) {
            case ADD, SUBTRACT, MULTIPLY, MIN, MAX -> corners(op, right, whole && right.whole);
            case DIVIDE, QUOTIENT -> right.isAlways() ? corners(op, right, op == BinaryOp.QUOTIENT) : null;
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> corners(op, right, true);
            case AND, OR -> truth().corners(op, right.truth(), true);
            case EQUAL, NOT_EQUAL ->
                high < right.low || right.high < low || (isPoint() && right.isPoint())
                        ? corners(op, right, true)
                        : FALSE.hull(TRUE);
            case MODULO -> modulo(right);
            default -> isPoint() && right.isPoint() ? of(op.apply(low, right.low)) : null;
        };
    }

    /** For an operation that is monotonic in each operand. */
    private @Nullable Bounds corners(BinaryOp op, Bounds right, boolean givesWhole) {
        Bounds fromLow = between(op.apply(low, right.low), op.apply(low, right.high), givesWhole);
        Bounds fromHigh = between(op.apply(high, right.low), op.apply(high, right.high), givesWhole);
        return fromLow == null || fromHigh == null ? null : fromLow.hull(fromHigh);
    }

    private @Nullable Bounds modulo(Bounds divisor) {
        if (!whole || !divisor.whole || divisor.low <= 0) {
            return null;
        }
        Bounds quotient = apply(BinaryOp.QUOTIENT, divisor);
        return quotient != null && quotient.isPoint() && divisor.isPoint()
                ? corners(BinaryOp.MODULO, divisor, true)
                : between(low < 0 ? 1 - divisor.high : 0, high > 0 ? divisor.high - 1 : 0, true);
    }
}
