package dev.weft.kernel;

/**
 * The exponential and the logarithm, within 1 ulp, in stages. One stage of each is pure arithmetic, which the JIT
 * vectorises over a strip, and the other moves the bits of an exponent. A scalar goes through the same stages.
 */
final class ExpLog {
    private static final double LOG2_E = 1.4426950408889634;

    /** The leading bits of ln 2, few enough that a product with an exponent is exact. */
    private static final double LN2_HIGH = 0x1.62e42fefp-1;

    private static final double LN2_LOW = 0x1.473de6af278edp-34;

    /** Adding this rounds a number to a whole one and leaves it in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROUNDER_BITS = 0x4338000000000000L;
    private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;
    private static final int FRACTION_BITS = 52;
    private static final long LEAST_NORMAL_BITS = 1L << FRACTION_BITS;
    private static final int BIAS = 1023;

    private ExpLog() {}

    static double exp(double x) {
        double rounded = roundedExponent(x);
        return scale(expOfRemainder(x, rounded), rounded);
    }

    static double log(double x) {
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

    static void exp(double[] x, double[] out, Strips strips, int n) {
        expOfRemainders(x, out, strips.spare, n);
        scale(out, strips.spare, n);
    }

    static void log(double[] x, double[] out, Strips strips, int n) {
        double[] mantissas = strips.secondSpare;
        if (split(x, mantissas, strips.spare, n)) {
            logOfParts(mantissas, strips.spare, out, n);
            return;
        }
        logOfParts(mantissas, strips.spare, mantissas, n);
        for (int i = 0; i < n; i++) {
            out[i] = isPositiveNormal(x[i]) ? mantissas[i] : log(x[i]);
        }
    }

    private static void expOfRemainders(double[] x, double[] out, double[] exponents, int n) {
        for (int i = 0; i < n; i++) {
            double cell = x[i];
            double rounded = roundedExponent(cell);
            exponents[i] = rounded;
            out[i] = expOfRemainder(cell, rounded);
        }
    }

    /** Says whether all cells are positive and normal; the parts of any other mean nothing. */
    private static boolean split(double[] x, double[] mantissas, double[] exponents, int n) {
        long outside = 0;
        for (int i = 0; i < n; i++) {
            long bits = Double.doubleToRawLongBits(x[i]);
            // One of the two is negative unless the bits lie between those of the least normal and of infinity.
            outside |= (bits - LEAST_NORMAL_BITS) | (bits + LEAST_NORMAL_BITS);
            exponents[i] = exponent(bits);
            mantissas[i] = mantissa(bits);
        }
        return outside >= 0;
    }

    /** The k nearest to x / ln 2, plus {@link #ROUNDER}. */
    private static double roundedExponent(double x) {
        return Math.fma(x, LOG2_E, ROUNDER);
    }

    /** The Taylor series at x - k ln 2. Its high terms go in two chains, which halves the wait for them. */
    private static double expOfRemainder(double x, double rounded) {
        double k = rounded - ROUNDER;
        double high = Math.fma(k, -LN2_HIGH, x);
        double r = Math.fma(k, -LN2_LOW, high);
        double s = r * r;
        double odd = Math.fma(Math.fma(s, 1.0 / 6227020800L, 1.0 / 39916800), s, 1.0 / 362880);
        odd = Math.fma(Math.fma(Math.fma(odd, s, 1.0 / 5040), s, 1.0 / 120), s, 1.0 / 6);
        double even = Math.fma(Math.fma(s, 1.0 / 479001600, 1.0 / 3628800), s, 1.0 / 40320);
        even = Math.fma(Math.fma(even, s, 1.0 / 720), s, 1.0 / 24);
        double lead = 1 + high;
        double lost = Math.fma(k, -LN2_LOW, (1 - lead) + high);
        return lead + Math.fma(Math.fma(Math.fma(even, r, odd), r, 0.5), s, lost);
    }

    private static void scale(double[] cells, double[] exponents, int n) {
        for (int i = 0; i < n; i++) {
            cells[i] = scale(cells[i], exponents[i]);
        }
    }

    private static double scale(double value, double rounded) {
        long k = Double.doubleToRawLongBits(rounded) - ROUNDER_BITS;
        if (k > -BIAS + 2 && k < BIAS) {
            return Double.longBitsToDouble(Double.doubleToRawLongBits(value) + (k << FRACTION_BITS));
        }
        if (Math.abs(rounded - ROUNDER) < 2 * BIAS - 2) {
            return value * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
        }
        return rounded < ROUNDER ? 0 : rounded * Double.POSITIVE_INFINITY;
    }

    private static double powerOfTwo(long k) {
        return Double.longBitsToDouble((k + BIAS) << FRACTION_BITS);
    }

    private static boolean isPositiveNormal(double x) {
        return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
    }

    /** The k for which a number divided by 2^k lies between the roots of 1/2 and 2. */
    private static int exponent(long bits) {
        return (int) ((bits - SQRT_HALF_BITS) >> FRACTION_BITS);
    }

    /** A number divided by that 2^k. */
    private static double mantissa(long bits) {
        return Double.longBitsToDouble(((bits - SQRT_HALF_BITS) & (LEAST_NORMAL_BITS - 1)) + SQRT_HALF_BITS);
    }

    private static void logOfParts(double[] mantissas, double[] exponents, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = logOfParts(mantissas[i], exponents[i]);
        }
    }

    /** log(1 + f) is 2 atanh(s) for s = f / (2 + f). The exact f is added last, so that little rounding shows. */
    private static double logOfParts(double mantissa, double k) {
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
