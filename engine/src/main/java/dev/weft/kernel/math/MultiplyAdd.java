package dev.weft.kernel.math;

/**
 * {@code a * b + c}, rounded once where the processor has an instruction for that. Elsewhere {@link Math#fma} goes
 * through {@code BigDecimal} and is a thousand times slower, so nothing may call it unless {@link #IS_FUSED}.
 */
public final class MultiplyAdd {
    /** The instruction passes a NaN's payload on, and the JDK's substitute does not. Asking the JVM would slow start-up. */
    public static final boolean IS_FUSED =
            Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(0x7ff8000000000001L), 1, 1))
                    != Double.doubleToRawLongBits(Double.NaN);

    /** Cuts a double into two halves whose products are exact. */
    private static final double SPLITTER = 0x1p27 + 1;

    private MultiplyAdd() {}

    public static double of(double a, double b, double c) {
        return IS_FUSED ? Math.fma(a, b, c) : a * b + c;
    }

    /** Exactly what {@code product}, the rounded {@code a * b}, lacks (Dekker). Near overflow it may not be finite. */
    public static double roundedOff(double a, double b, double product) {
        if (IS_FUSED) {
            return Math.fma(a, b, -product);
        }
        double aHigh = a * SPLITTER - (a * SPLITTER - a);
        double bHigh = b * SPLITTER - (b * SPLITTER - b);
        return aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
    }
}
