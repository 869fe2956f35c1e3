package dev.weft.kernel.math;

/**
 * The exponential and the logarithm, within 1 ulp, in stages. One stage of each is pure arithmetic, which the JIT
 * vectorises over a strip, and the other moves the bits of an exponent. A scalar goes through the same stages,
 * so it gets the same bits; the JDK's vector forms change theirs once they are compiled.
 */
public final class ExpLog {
    /** How many exponents around zero are far from overflow and underflow. */
    private static final int MODERATE_EXPONENTS = 1024;

    private static final double LOG2_E = 1.4426950408889634;

    /** The leading bits of ln 2, few enough that a product with an exponent is exact. */
    static final double LN2_HIGH = 0x1.62e42fefp-1;

    static final double LN2_LOW = 0x1.473de6af278edp-34;

    /** Adding this rounds a number to a whole one and leaves it in the low bits. */
    public static final double ROUNDER = 0x1.8p52;

    public static final long ROUNDER_BITS = 0x4338000000000000L;
    public static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;
    public static final int FRACTION_BITS = 52;
    public static final int BIAS = 1023;

    /** From here on, tanh rounds to 1. */
    private static final double TANH_SATURATES = 20;

    private ExpLog() {}

    public static double exp(double x) {
        double rounded = roundedExponent(x);
        return scale(expOfRemainder(x, rounded), rounded);
    }

    public static double log(double x) {
        if (isPositiveNormal(x)) {
            long bits = Double.doubleToRawLongBits(x);
            return logOfParts(mantissa(bits), exponent(bits));
        }
        if (x > 0 && x < 1) {
            long bits = Double.doubleToRawLongBits(x * 0x1p52);
            return logOfParts(mantissa(bits), exponent(bits) - FRACTION_BITS);
        }
        return x == 0 ? Double.NEGATIVE_INFINITY : x < 0 ? Double.NaN : x;
    }

    /** The k nearest to x / ln 2, plus {@link #ROUNDER}. */
    public static double roundedExponent(double x) {
        return Math.fma(x, LOG2_E, ROUNDER);
    }

    /** The Taylor series at x - k ln 2. */
    public static double expOfRemainder(double x, double rounded) {
        return expOfRemainder(x, 0, rounded);
    }

    /** The same for an x that lacks {@code lost}. */
    static double expOfRemainder(double x, double lost, double rounded) {
        double k = rounded - ROUNDER;
        double high = Math.fma(k, -LN2_HIGH, x);
        double low = Math.fma(k, -LN2_LOW, lost);
        double lead = 1 + high;
        return lead + plusHighTerms(((1 - lead) + high) + low, high + low);
    }

    /** The same series without its 1. */
    public static double expm1OfRemainder(double x, double rounded) {
        double k = rounded - ROUNDER;
        double high = Math.fma(k, -LN2_HIGH, x);
        return high + plusHighTerms(k * -LN2_LOW, Math.fma(k, -LN2_LOW, high));
    }

    /** Adds the terms from r^2 on. They go in two chains, which halves the wait for them. */
    private static double plusHighTerms(double small, double r) {
        double s = r * r;
        double odd = Math.fma(Math.fma(s, 1.0 / 6227020800L, 1.0 / 39916800), s, 1.0 / 362880);
        odd = Math.fma(Math.fma(Math.fma(odd, s, 1.0 / 5040), s, 1.0 / 120), s, 1.0 / 6);
        double even = Math.fma(Math.fma(s, 1.0 / 479001600, 1.0 / 3628800), s, 1.0 / 40320);
        even = Math.fma(Math.fma(even, s, 1.0 / 720), s, 1.0 / 24);
        return Math.fma(Math.fma(Math.fma(even, r, odd), r, 0.5), s, small);
    }

    /** Within 3 ulp, as e / (e + 2) for e = exp(2 |x|) - 1. */
    public static double tanh(double x) {
        double doubled = doubledForTanh(x);
        double rounded = roundedExponent(doubled);
        return tanhOfParts(x, expm1OfRemainder(doubled, rounded), scaleModerately(0, rounded + BIAS));
    }

    public static double doubledForTanh(double x) {
        return 2 * Math.min(Math.abs(x), TANH_SATURATES);
    }

    /** A tanh is never larger than its argument, so bounding the argument by it gives it the sign. */
    public static double tanhOfParts(double x, double expm1OfRemainder, double powerOfTwo) {
        double e = Math.fma(powerOfTwo, expm1OfRemainder, powerOfTwo - 1);
        double size = e / (e + 2);
        return Math.max(Math.min(x, size), -size);
    }

    /** Multiplies a value near 1 by 2^k, for any k. */
    public static double scale(double value, double rounded) {
        if (Math.abs(rounded - ROUNDER) < 2 * BIAS - 2) {
            long k = exponentIn(rounded);
            return value * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
        }
        return rounded < ROUNDER ? 0 : rounded * Double.POSITIVE_INFINITY;
    }

    /** The same without a branch, for a moderate k. Zero and a k with the {@link #BIAS} added give 2^k. */
    public static double scaleModerately(double value, double rounded) {
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(value) + (Double.doubleToRawLongBits(rounded) << FRACTION_BITS));
    }

    /** The k that {@link #roundedExponent} found, if it is not huge; else something that is not moderate either. */
    public static long exponentIn(double rounded) {
        return Double.doubleToRawLongBits(rounded) - ROUNDER_BITS;
    }

    /** Lets a loop test many exponents without a branch: it joins their ranks with "or" for {@link #areModerate}. */
    public static long rank(long k) {
        return k + MODERATE_EXPONENTS / 2;
    }

    public static boolean areModerate(long ranks) {
        return ranks >= 0 && ranks < MODERATE_EXPONENTS;
    }

    private static double powerOfTwo(long k) {
        return Double.longBitsToDouble((k + BIAS) << FRACTION_BITS);
    }

    public static boolean isPositiveNormal(double x) {
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
    }

    /**
     * The k for which a number divided by 2^k lies between the roots of 1/2 and 2. It is moderate only
     * for a positive normal number.
     */
    public static int exponent(long bits) {
        return (int) ((bits - SQRT_HALF_BITS) >> FRACTION_BITS);
    }

    /** A number divided by that 2^k. */
    public static double mantissa(long bits) {
        return Double.longBitsToDouble(bits - ((bits - SQRT_HALF_BITS) >> FRACTION_BITS << FRACTION_BITS));
    }

    /** log(1 + f) is 2 atanh(s) for s = f / (2 + f). The exact f is added last, so that little rounding shows. */
    public static double logOfParts(double mantissa, double k) {
        double f = mantissa - 1;
        double s = f / (mantissa + 1);
        double z = s * s;
        double w = z * z;
        double odd = Math.fma(Math.fma(Math.fma(Math.fma(w, 2.0 / 19, 2.0 / 15), w, 2.0 / 11), w, 2.0 / 7), w, 2.0 / 3);
        double even =
                Math.fma(Math.fma(Math.fma(Math.fma(w, 2.0 / 21, 2.0 / 17), w, 2.0 / 13), w, 2.0 / 9), w, 2.0 / 5);
        double halfSquare = 0.5 * f * f;
        double small = Math.fma(s, Math.fma(Math.fma(even, z, odd), z, halfSquare), k * LN2_LOW);
        double lead = Math.fma(k, LN2_HIGH, f);
        double lost = Math.fma(k, LN2_HIGH, -lead) + f;
        return lead + ((lost + small) - halfSquare);
    }
}
