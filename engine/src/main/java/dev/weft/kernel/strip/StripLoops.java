package dev.weft.kernel.strip;

import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.operator.WholeDivision;

/**
 * Cell-wise loops over the first {@code n} cells of strips. The output may be one of the inputs.
 *
 * <p>The JIT vectorises a loop whose arrays all have the same index and whose body has no branch; an offset would stop
 * it. Such a loop ends up as fast as one on the Vector API, and is not a hundred times slower until then. Each loop is
 * a method of its own so that it is compiled once, soon and alone.
 */
public final class StripLoops {
    private StripLoops() {}

    static void scale(double[] a, double factor, double addend, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] * factor + addend;
        }
    }

    public static void combine(
            double[] a, double aFactor, double[] b, double bFactor, double addend, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] * aFactor + b[i] * bFactor + addend;
        }
    }

    static void multiply(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = BinaryOp.MULTIPLY.apply(a[i], b[i]);
        }
    }

    static void divide(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = BinaryOp.DIVIDE.apply(a[i], b[i]);
        }
    }

    static boolean hasLargeDividend(double[] a, int n) {
        // Adding the sizes up is three times as fast as testing each, and nearly always settles it.
        double even = 0;
        double odd = 0;
        for (int i = 0; i + 3 < n; i += 4) {
            even += Math.abs(a[i]) + Math.abs(a[i + 2]);
            odd += Math.abs(a[i + 1]) + Math.abs(a[i + 3]);
        }
        int first = Double.isNaN(even + odd) || WholeDivision.isLarge(even + odd) ? 0 : n - n % 4;
        for (int i = first; i < n; i++) {
            if (WholeDivision.isLarge(a[i])) {
                return true;
            }
        }
        return false;
    }

    static void modulo(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = WholeDivision.roundedModulo(a[i], b[i]);
        }
    }

    static void quotient(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = WholeDivision.roundedQuotient(a[i], b[i]);
        }
    }

    public static void min(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = BinaryOp.MIN.apply(a[i], b[i]);
        }
    }

    public static void max(double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = BinaryOp.MAX.apply(a[i], b[i]);
        }
    }

    static void abs(double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = UnaryOp.ABS.apply(a[i]);
        }
    }

    static void sqrt(double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = UnaryOp.SQRT.apply(a[i]);
        }
    }

    static void round(double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = UnaryOp.ROUND.apply(a[i]);
        }
    }

    static void floor(double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = UnaryOp.FLOOR.apply(a[i]);
        }
    }

    static void ceil(double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = UnaryOp.CEIL.apply(a[i]);
        }
    }

    /** For an operation that has no loop of its own. */
    static void each(UnaryOp op, double[] a, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = op.apply(a[i]);
        }
    }

    static void each(BinaryOp op, double[] a, double[] b, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = op.apply(a[i], b[i]);
        }
    }

    /** Adds each cell to its sum, and what that rounds off to its error. */
    public static void accumulate(double[] cells, double[] sums, double[] errors, int n) {
        for (int i = 0; i < n; i++) {
            double before = sums[i];
            double cell = cells[i];
            double after = before + cell;
            errors[i] += LineStatistics.roundedOff(before, cell, after);
            sums[i] = after;
        }
    }
}
