package dev.weft.kernel.math;

import java.util.Arrays;

/** Products that keep an exponent of their own, so none overflows or underflows on the way to a result that would not. */
public final class ScaledProducts {
    /** Scaling by this takes any double out of range. */
    private static final int MOST_EXPONENT = 2200;

    private final double[] factors;
    private final long[] exponents;

    /** Each starts at 1. */
    public ScaledProducts(int count) {
        this.factors = new double[count];
        this.exponents = new long[count];
        Arrays.fill(factors, 1);
    }

    public static boolean isNormal(double product) {
        return ExpLog.isPositiveNormal(Math.abs(product));
    }

    public void multiply(int index, double factor) {
        double before = factors[index];
        double after = before * factor;
        if (!isNormal(after) && before != 0 && factor != 0 && Double.isFinite(before) && Double.isFinite(factor)) {
            int first = Math.getExponent(before);
            int second = Math.getExponent(factor);
            after = Math.scalb(before, -first) * Math.scalb(factor, -second);
            exponents[index] += first + second;
        }
        factors[index] = after;
    }

    /** Multiplies by 2 to a power. */
    public void scale(int index, long exponent) {
        exponents[index] += exponent;
    }

    public double get(int index) {
        long exponent = exponents[index];
        double factor = factors[index];
        if (exponent == 0 || factor == 0 || !Double.isFinite(factor)) {
            return factor;
        }
        return Math.abs(exponent) < MOST_EXPONENT
                ? Math.scalb(factor, (int) exponent)
                : Math.copySign(exponent < 0 ? 0 : Double.POSITIVE_INFINITY, factor);
    }

    /** Not if it is only too small for a double. */
    public boolean isZero(int index) {
        return factors[index] == 0;
    }

    public void copyTo(double[] into, int at) {
        for (int i = 0; i < factors.length; i++) {
            into[at + i] = get(i);
        }
    }
}
