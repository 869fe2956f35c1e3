package dev.weft.kernel.operator;

import dev.weft.data.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;

/** {@code %%} and {@code %/%} of whole numbers too large for a double to hold all those around them. */
public final class WholeDivision {
    /** Below this, dividing whole doubles never rounds up to the next whole number, and multiplying back is exact. */
    private static final double LEAST_DIVIDEND = 0x1p53;

    private WholeDivision() {}

    public static boolean isLarge(double dividend) {
        return Math.abs(dividend) >= LEAST_DIVIDEND;
    }

    /** Without a branch, and exact for whole numbers unless {@link #isLarge}. */
    public static double roundedModulo(double a, double b) {
        return a - roundedQuotient(a, b) * b;
    }

    public static double roundedQuotient(double a, double b) {
        double ratio = a / b;
        return Math.floor(Math.max(ratio, 0)) + Math.ceil(Math.min(ratio, 0));
    }

    static boolean isNeededFor(double dividend, double divisor) {
        return isLarge(dividend)
                && Double.isFinite(dividend)
                && Double.isFinite(divisor)
                && divisor != 0
                && divisor == Math.rint(divisor);
    }

    /** The double nearest to the exact result. An int beside a double is not rounded first. */
    static double of(BinaryOp op, Scalar dividend, Scalar divisor) {
        if (Sequence.fitsInt(dividend) && Sequence.fitsInt(divisor) && divisor.asLong() != -1) {
            long a = dividend.asLong();
            return (double) (op == BinaryOp.MODULO ? a % divisor.asLong() : a / divisor.asLong());
        }
        return exact(dividend)
                .divideAndRemainder(exact(divisor))[op == BinaryOp.MODULO ? 1 : 0]
                .doubleValue();
    }

    private static BigInteger exact(Scalar whole) {
        return Sequence.fitsInt(whole)
                ? BigInteger.valueOf(whole.asLong())
                : new BigDecimal(whole.asDouble()).toBigInteger();
    }

    /** For any two numbers that are not both ints. */
    public static double ofNumbers(BinaryOp op, Scalar dividend, Scalar divisor) {
        return isNeededFor(dividend.asDouble(), divisor.asDouble())
                ? of(op, dividend, divisor)
                : op.apply(dividend.asDouble(), divisor.asDouble());
    }
}
