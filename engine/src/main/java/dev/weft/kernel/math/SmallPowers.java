package dev.weft.kernel.math;

/**
 * Powers such as 3, -2 or 1.5, by multiplying. Each stage carries what rounding took in a second number, so the result is
 * as accurate as {@link Math#pow}, and exact where a double can be. The JIT vectorises the stages over a strip.
 */
public final class SmallPowers {
    /** Beyond this, a scalar's multiplications take longer than {@link Math#pow}. */
    private static final double LARGEST_EXPONENT = 8;

    private SmallPowers() {}

    public static boolean takes(double exponent) {
        return Math.rint(2 * exponent) == 2 * exponent && exponent != 0 && Math.abs(exponent) <= LARGEST_EXPONENT;
    }

    public static boolean needsRoot(double exponent) {
        return (int) exponent != exponent;
    }

    /** How often to multiply by the base, starting from the base or its root. */
    public static int multiplications(double exponent) {
        return (int) Math.abs(exponent) - (needsRoot(exponent) ? 0 : 1);
    }

    public static double of(double base, double exponent) {
        double high = needsRoot(exponent) ? Math.sqrt(base) : base;
        double low = needsRoot(exponent) ? lowOfRoot(base, high) : 0;
        for (int left = multiplications(exponent); left != 0; left--) {
            low = lowOfProduct(high, low, base);
            high *= base;
        }
        double power = exponent < 0 ? reciprocal(high, low) : high + low;
        return isSound(power, base) ? power : Math.pow(base, exponent);
    }

    public static double lowOfRoot(double base, double root) {
        return Math.fma(-root, root, base) / (root + root);
    }

    public static double lowOfProduct(double high, double low, double factor) {
        return Math.fma(low, factor, Math.fma(high, factor, -(high * factor)));
    }

    public static double reciprocal(double high, double low) {
        double rough = 1 / high;
        return Math.fma(rough, Math.fma(-rough, high, 1) - rough * low, rough);
    }

    /** Not if it is NaN, or so near to overflow or underflow that a low part may have been lost. */
    public static boolean isSound(double power, double base) {
        return Math.abs(power) > 0x1p-900 && Math.abs(power) < 0x1p900 && Math.abs(base) > 0x1p-900;
    }
}
