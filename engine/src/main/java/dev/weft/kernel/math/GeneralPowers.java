package dev.weft.kernel.math;

/**
 * Any power of a positive number, as exp(y log x). The logarithm has eleven bits more than a double, so the result is
 * within 1 ulp. The JIT vectorises the stages over a strip.
 */
public final class GeneralPowers {
    private static final double TWO_THIRDS = 2.0 / 3;
    private static final double TWO_THIRDS_LOW = 0x1p-53 / 3;

    private GeneralPowers() {}

    public static double of(double base, double exponent) {
        long bits = Double.doubleToRawLongBits(base);
        double mantissa = ExpLog.mantissa(bits);
        double k = ExpLog.exponent(bits);
        double s = ratio(mantissa);
        double high = highOfLog(s, k);
        double low = lowOfLog(s, k, smallTerms(s, lostOfRatio(mantissa)));
        double rounded = roundedExponent(high, low, exponent);
        return isSound(base, exponent, rounded)
                ? ExpLog.scaleModerately(expOfRemainder(high, low, exponent, rounded), rounded)
                : Math.pow(base, exponent);
    }

    /** log m is 2 s + 2 s^3 / 3 + 2 s^5 / 5 and so on, for this s. */
    public static double ratio(double mantissa) {
        return (mantissa - 1) * (1 / (mantissa + 1));
    }

    public static double lostOfRatio(double mantissa) {
        double sum = mantissa + 1;
        double s = ratio(mantissa);
        return Math.fma(-s, mantissa - (sum - 1), Math.fma(-s, sum, mantissa - 1)) * (1 / sum);
    }

    /** The terms from s^5 on, and what the rounding of s took from all. */
    public static double smallTerms(double s, double lostOfS) {
        double z = s * s;
        double terms = Math.fma(Math.fma(Math.fma(z, 2.0 / 23, 2.0 / 21), z, 2.0 / 19), z, 2.0 / 17);
        terms = Math.fma(Math.fma(Math.fma(terms, z, 2.0 / 15), z, 2.0 / 13), z, 2.0 / 11);
        terms = Math.fma(Math.fma(Math.fma(terms, z, 2.0 / 9), z, 2.0 / 7), z, 2.0 / 5);
        return Math.fma(terms, s * (z * z), 2 * lostOfS * Math.fma(z, 1 + z, 1));
    }

    /** The first two terms, for a mantissa times 2^k. */
    public static double highOfLog(double s, double k) {
        return k * ExpLog.LN2_HIGH + (2 * s + s * (s * s) * TWO_THIRDS);
    }

    /** All that {@link #highOfLog} lacks. */
    public static double lowOfLog(double s, double k, double smallTerms) {
        double z = s * s;
        double cube = s * z;
        double lostOfCube = Math.fma(s, Math.fma(s, s, -z), Math.fma(s, z, -cube));
        double second = cube * TWO_THIRDS;
        double lost =
                Math.fma(cube, TWO_THIRDS_LOW, Math.fma(lostOfCube, TWO_THIRDS, Math.fma(cube, TWO_THIRDS, -second)));
        double both = 2 * s + second;
        lost += ((2 * s - both) + second) + ((k * ExpLog.LN2_HIGH - highOfLog(s, k)) + both);
        return Math.fma(k, ExpLog.LN2_LOW, lost + smallTerms);
    }

    public static double roundedExponent(double high, double low, double exponent) {
        return ExpLog.roundedExponent(exponent * (high + low));
    }

    public static double expOfRemainder(double high, double low, double exponent, double rounded) {
        double log = high + low;
        double product = exponent * log;
        double lost = Math.fma(exponent, (high - log) + low, Math.fma(exponent, log, -product));
        return ExpLog.expOfRemainder(product, lost, rounded);
    }

    /** Whole powers of whole numbers are left to the JDK, as a last bit shows in one such as 10^-17. */
    public static boolean isSound(double base, double exponent, double rounded) {
        return ExpLog.isPositiveNormal(base)
                && Math.abs(rounded - ExpLog.ROUNDER) < ExpLog.BIAS - 2
                && (Math.rint(exponent) != exponent || Math.rint(base) != base);
    }
}
