package dev.weft.kernel.math;

/**
 * The sine and cosine of moderate angles, within 1 ulp. There is no branch, so the JIT vectorises them over a strip, and a
 * scalar gets the same bits. An angle is k quarter turns and a remainder; both series are taken of the remainder, and
 * factors of 0, 1 or -1 pick one.
 */
public final class SinCos {
    /** The quarter turns that are added to the angle of a sine. */
    public static final double SINE = 0;

    public static final double COSINE = 1;

    /** Up to here, three parts of a quarter turn leave enough bits after any cancellation. */
    private static final double LARGEST_ANGLE = 0x1p30;

    private static final double QUARTER_HIGH = 0x1.921fb54442d18p0;
    private static final double QUARTER_MIDDLE = 0x1.1a62633145c07p-54;
    private static final double QUARTER_LOW = -0x1.f1976b7ed8fbcp-110;

    private SinCos() {}

    public static double of(double x, double phase) {
        if (!isModerate(x)) {
            return phase == SINE ? Math.sin(x) : Math.cos(x);
        }
        double k = quarterTurns(x);
        double r = remainder(x, k);
        double lost = lost(x, k);
        return turned(sine(r, lost), cosine(r, lost), k + phase);
    }

    /** Zero is left out, since the series would lose its sign. */
    public static boolean isModerate(double x) {
        return Math.abs(x) <= LARGEST_ANGLE && x != 0;
    }

    public static double quarterTurns(double x) {
        return Math.fma(x, 1 / QUARTER_HIGH, ExpLog.ROUNDER) - ExpLog.ROUNDER;
    }

    public static double remainder(double x, double k) {
        return Math.fma(k, -QUARTER_HIGH, x) - k * QUARTER_MIDDLE;
    }

    /** What rounding took from the {@link #remainder}. */
    public static double lost(double x, double k) {
        double middle = k * QUARTER_MIDDLE;
        double bySubtracting = (Math.fma(k, -QUARTER_HIGH, x) - remainder(x, k)) - middle;
        return Math.fma(k, -QUARTER_LOW, bySubtracting - Math.fma(k, QUARTER_MIDDLE, -middle));
    }

    public static double sine(double r, double lost) {
        double z = r * r;
        double terms = Math.fma(Math.fma(z, 1.0 / 355687428096000L, -1.0 / 1307674368000L), z, 1.0 / 6227020800L);
        terms = Math.fma(Math.fma(Math.fma(terms, z, -1.0 / 39916800), z, 1.0 / 362880), z, -1.0 / 5040);
        terms = Math.fma(Math.fma(terms, z, 1.0 / 120), z, -1.0 / 6);
        return r + Math.fma(z, Math.fma(terms, r, -0.5 * lost), lost);
    }

    public static double cosine(double r, double lost) {
        double z = r * r;
        double terms = Math.fma(Math.fma(z, 1.0 / 20922789888000L, -1.0 / 87178291200L), z, 1.0 / 479001600);
        terms = Math.fma(Math.fma(Math.fma(terms, z, -1.0 / 3628800), z, 1.0 / 40320), z, -1.0 / 720);
        double half = -0.5 * r;
        double lead = Math.fma(half, r, 1);
        double small = Math.fma(half, r, 1 - lead) - r * lost;
        return lead + Math.fma(Math.fma(terms, z, 1.0 / 24), z * z, small);
    }

    /** The sine of k quarter turns more than the angle that has this sine and cosine. */
    public static double turned(double sine, double cosine, double k) {
        double quarters = Math.fma(Math.fma(k, 0.25, ExpLog.ROUNDER) - ExpLog.ROUNDER, -4, k);
        return Math.fma(sine, 1 - Math.abs(quarters), cosine * (quarters * (2 - Math.abs(quarters))));
    }
}
