package dev.weft.kernel.operator;

import dev.weft.data.DoubleValue;
import dev.weft.kernel.math.ExpLog;
import dev.weft.kernel.math.GeneralPowers;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.SinCos;
import dev.weft.kernel.math.SmallPowers;
import dev.weft.runtime.ScriptError;

/**
 * Every operation on numbers, defined once. Generated code calls these methods by name, and so do the loops over strips,
 * which a branch here would keep from being vectorised. An operation has a {@code long} form exactly if ints stay ints
 * under it or are compared by it. Weft's own series rest on a fused multiply-add; without one, the JDK's serve.
 */
public final class ScalarMath {
    private ScalarMath() {}

    public static double add(double a, double b) {
        return a + b;
    }

    public static long add(long a, long b) {
        try {
            return Math.addExact(a, b);
        } catch (ArithmeticException e) {
            throw overflow(a + " + " + b);
        }
    }

    public static double subtract(double a, double b) {
        return a - b;
    }

    public static long subtract(long a, long b) {
        try {
            return Math.subtractExact(a, b);
        } catch (ArithmeticException e) {
            throw overflow(a + " - " + b);
        }
    }

    public static double multiply(double a, double b) {
        return a * b;
    }

    public static long multiply(long a, long b) {
        try {
            return Math.multiplyExact(a, b);
        } catch (ArithmeticException e) {
            throw overflow(a + " * " + b);
        }
    }

    public static double divide(double a, double b) {
        return a / b;
    }

    public static double power(double a, double b) {
        if (b == 2) {
            return a * a;
        }
        return !MultiplyAdd.IS_FUSED
                ? Math.pow(a, b)
                : SmallPowers.takes(b) ? SmallPowers.of(a, b) : GeneralPowers.of(a, b);
    }

    /** Has the sign of {@code a}. */
    public static double modulo(double a, double b) {
        return WholeDivision.isNeededFor(a, b)
                ? WholeDivision.of(BinaryOp.MODULO, new DoubleValue(a), new DoubleValue(b))
                : roundedModulo(a, b);
    }

    /** Without a branch, and exact for whole numbers unless {@link WholeDivision#isLarge}. */
    public static double roundedModulo(double a, double b) {
        return a - roundedQuotient(a, b) * b;
    }

    public static long modulo(long a, long b) {
        if (b == 0) {
            throw zeroDivisor(a, "%%");
        }
        return a % b;
    }

    /** Truncated toward zero, and never -0.0. */
    public static double quotient(double a, double b) {
        return WholeDivision.isNeededFor(a, b)
                ? WholeDivision.of(BinaryOp.QUOTIENT, new DoubleValue(a), new DoubleValue(b))
                : roundedQuotient(a, b);
    }

    public static double roundedQuotient(double a, double b) {
        double ratio = a / b;
        return Math.floor(Math.max(ratio, 0)) + Math.ceil(Math.min(ratio, 0));
    }

    public static long quotient(long a, long b) {
        if (b == 0) {
            throw zeroDivisor(a, "%/%");
        }
        return b == -1 ? negate(a) : a / b;
    }

    public static double min(double a, double b) {
        return Math.min(a, b);
    }

    public static long min(long a, long b) {
        return Math.min(a, b);
    }

    public static double max(double a, double b) {
        return Math.max(a, b);
    }

    public static long max(long a, long b) {
        return Math.max(a, b);
    }

    public static boolean less(double a, double b) {
        return a < b;
    }

    public static boolean less(long a, long b) {
        return a < b;
    }

    public static boolean lessEqual(double a, double b) {
        return a <= b;
    }

    public static boolean lessEqual(long a, long b) {
        return a <= b;
    }

    public static boolean greater(double a, double b) {
        return a > b;
    }

    public static boolean greater(long a, long b) {
        return a > b;
    }

    public static boolean greaterEqual(double a, double b) {
        return a >= b;
    }

    public static boolean greaterEqual(long a, long b) {
        return a >= b;
    }

    public static boolean equal(double a, double b) {
        return a == b;
    }

    public static boolean equal(long a, long b) {
        return a == b;
    }

    public static boolean notEqual(double a, double b) {
        return a != b;
    }

    public static boolean notEqual(long a, long b) {
        return a != b;
    }

    public static boolean and(boolean a, boolean b) {
        return a && b;
    }

    public static boolean or(boolean a, boolean b) {
        return a || b;
    }

    public static boolean xor(boolean a, boolean b) {
        return a != b;
    }

    public static long bitAnd(long a, long b) {
        return a & b;
    }

    public static long bitOr(long a, long b) {
        return a | b;
    }

    public static long bitXor(long a, long b) {
        return a ^ b;
    }

    /** Bits that leave the 64 are lost. A negative count shifts the other way. */
    public static long shiftLeft(long a, long count) {
        if (count < 0) {
            return a >> -Math.max(count, 1 - Long.SIZE);
        }
        return count < Long.SIZE ? a << count : 0;
    }

    /** Keeps the sign. */
    public static long shiftRight(long a, long count) {
        return shiftLeft(a, -Math.max(count, -Long.SIZE));
    }

    public static double bitAnd(double a, double b) {
        return unlessNaN(bitAnd((long) a, (long) b), a, b);
    }

    public static double bitOr(double a, double b) {
        return unlessNaN(bitOr((long) a, (long) b), a, b);
    }

    public static double bitXor(double a, double b) {
        return unlessNaN(bitXor((long) a, (long) b), a, b);
    }

    public static double shiftLeft(double a, double b) {
        return unlessNaN(shiftLeft((long) a, (long) b), a, b);
    }

    public static double shiftRight(double a, double b) {
        return unlessNaN(shiftRight((long) a, (long) b), a, b);
    }

    private static double unlessNaN(long bits, double a, double b) {
        return Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : (double) bits;
    }

    public static double roundZeroing(double x) {
        return Double.isNaN(x) ? 0 : round(x);
    }

    public static boolean not(boolean a) {
        return !a;
    }

    public static double negate(double x) {
        return -x;
    }

    public static long negate(long x) {
        if (x == Long.MIN_VALUE) {
            throw overflow("-(" + x + ")");
        }
        return -x;
    }

    public static double abs(double x) {
        return Math.abs(x);
    }

    public static double sign(double x) {
        return x > 0 ? 1 : x < 0 ? -1 : Math.abs(x);
    }

    public static double sqrt(double x) {
        return Math.sqrt(x);
    }

    public static double exp(double x) {
        return MultiplyAdd.IS_FUSED ? ExpLog.exp(x) : Math.exp(x);
    }

    public static double log(double x) {
        return MultiplyAdd.IS_FUSED ? ExpLog.log(x) : Math.log(x);
    }

    /** Halves go up, and the result is never -0.0. */
    public static double round(double x) {
        // Unlike x + 0.5, doubling is exact. The bounds matter only where it overflows.
        double rounded = Math.ceil(Math.floor(x + x) * 0.5);
        return Math.max(Math.min(rounded, Math.ceil(x)), Math.floor(x)) + 0.0;
    }

    public static double floor(double x) {
        return Math.floor(x);
    }

    public static double ceil(double x) {
        return Math.ceil(x);
    }

    public static double sin(double x) {
        return MultiplyAdd.IS_FUSED ? SinCos.of(x, SinCos.SINE) : Math.sin(x);
    }

    public static double cos(double x) {
        return MultiplyAdd.IS_FUSED ? SinCos.of(x, SinCos.COSINE) : Math.cos(x);
    }

    public static double tan(double x) {
        return Math.tan(x);
    }

    /** Beyond a half the JDK takes a square root bit by bit, which is ten times slower than this. Within 2 ulp. */
    public static double asin(double x) {
        return Math.abs(x) <= 0.5 ? Math.asin(x) : Math.atan(x / Math.sqrt((1 - x) * (1 + x)));
    }

    public static double acos(double x) {
        if (Math.abs(x) <= 0.5) {
            return Math.acos(x);
        }
        double fromEnd = 2 * Math.asin(Math.sqrt((1 - Math.abs(x)) / 2));
        return x > 0 ? fromEnd : Math.PI - fromEnd;
    }

    public static double atan(double x) {
        return Math.atan(x);
    }

    public static double sinh(double x) {
        return Math.sinh(x);
    }

    public static double cosh(double x) {
        return Math.cosh(x);
    }

    public static double tanh(double x) {
        return MultiplyAdd.IS_FUSED ? ExpLog.tanh(x) : Math.tanh(x);
    }

    /** 0.0 or 1.0 rather than a boolean, as in SystemDS. */
    public static double isNan(double x) {
        return Double.isNaN(x) ? 1 : 0;
    }

    /** 0.0 or 1.0 rather than a boolean, as in SystemDS. */
    public static double isInfinite(double x) {
        return Double.isInfinite(x) ? 1 : 0;
    }

    private static ScriptError overflow(String expression) {
        return new ScriptError(
                "integer overflow: " + expression + " does not fit in 64 bits",
                "convert an operand with as.double to get a rounded result");
    }

    private static ScriptError zeroDivisor(long dividend, String symbol) {
        return new ScriptError(
                "integer division by zero in " + dividend + " " + symbol + " 0",
                "test the divisor first, or convert an operand with as.double to get NaN or Infinity");
    }
}
