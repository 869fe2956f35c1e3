package dev.weft.kernel.strip;

import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.ScaledProducts;
import dev.weft.kernel.operator.Aggregation.Statistic;

/** Statistics of cells that follow one another in an array, taken in order. */
public final class LineStatistics {
    private LineStatistics() {}

    /** Of {@code n} cells and some more zeros. A position counts from 1 and takes no account of those zeros. */
    public static double of(Statistic statistic, double[] cells, int at, int n, long zeros, Workspace workspace) {
        return switch (statistic) {
            case SUM -> sum(cells, at, n);
            case MEAN -> sum(cells, at, n) / (double) (n + zeros);
            case MIN -> zeros > 0 ? Math.min(0, extreme(cells, at, n, 1)) : extreme(cells, at, n, 1);
            case MAX -> zeros > 0 ? Math.max(0, extreme(cells, at, n, -1)) : extreme(cells, at, n, -1);
            case PRODUCT -> product(zeros > 0 ? 0 : 1, cells, at, n);
            case VARIANCE -> Moments.variance(cells, at, n, zeros, workspace);
            case SD -> Math.sqrt(Moments.variance(cells, at, n, zeros, workspace));
            case INDEX_MIN -> lastPosition(extreme(cells, at, n, 1), 1, cells, at, n);
            case INDEX_MAX -> lastPosition(extreme(cells, at, n, -1), -1, cells, at, n);
        };
    }

    /** As accurate as a sum in twice the precision. */
    public static double sum(double[] cells, int at, int n) {
        double sum = 0;
        double error = 0;
        for (int i = 0; i < n; i++) {
            double cell = cells[at + i];
            double next = sum + cell;
            error += roundedOff(sum, cell, next);
            sum = next;
        }
        return sum + usable(error);
    }

    /** The sum of one run of lanes, in a fixed order. */
    public static double sumOfLanes(double[] lanes, int at) {
        return ((lanes[at] + lanes[at + 4]) + (lanes[at + 2] + lanes[at + 6]))
                + ((lanes[at + 1] + lanes[at + 5]) + (lanes[at + 3] + lanes[at + 7]));
    }

    /** Exactly what {@code sum}, the rounded {@code a + b}, lacks (Knuth's two-sum). */
    public static double roundedOff(double a, double b, double sum) {
        double bPart = minus(sum, a);
        return minus(a, minus(sum, bPart)) + minus(b, bPart);
    }

    /** The same bits as {@code a - b}, from the multipliers, which a compensated sum would leave idle. */
    private static double minus(double a, double b) {
        return MultiplyAdd.of(b, -1, a);
    }

    /** An infinite sum has NaN for its error, and must stay infinite. */
    public static double usable(double error) {
        return Double.isFinite(error) ? error : 0;
    }

    /** The least cell if the sign is 1, the greatest if it is -1. */
    public static double extreme(double[] cells, int at, int n, double sign) {
        double least = Double.POSITIVE_INFINITY;
        int end = at + n;
        // A minimum is slow to arrive, so fewer of them wait for one another.
        for (; end - at >= 4; at += 4) {
            double first = Math.min(sign * cells[at], sign * cells[at + 1]);
            least = Math.min(least, Math.min(first, Math.min(sign * cells[at + 2], sign * cells[at + 3])));
        }
        for (; at != end; at++) {
            least = Math.min(least, sign * cells[at]);
        }
        return sign * least;
    }

    /** Where an {@link #extreme} is, counted from 1. As in SystemDS, NaN is passed over, and a line of nothing else gives 1. */
    public static int lastPosition(double extreme, double sign, double[] cells, int at, int n) {
        double value = Double.isNaN(extreme) ? extremeNumber(cells, at, n, sign) : extreme;
        int position = n;
        while (position > 1 && cells[at + position - 1] != value) {
            position--;
        }
        return position;
    }

    /** As {@link #extreme}, passing over NaN. */
    public static double extremeNumber(double[] cells, int at, int n, double sign) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < n; i++) {
            least = sign * cells[at + i] < least ? sign * cells[at + i] : least;
        }
        return sign * least;
    }

    private static double product(double start, double[] cells, int at, int n) {
        double product = start;
        int done = 0;
        for (; done < n && (product == 0 || ScaledProducts.isNormal(product * cells[at + done])); done++) {
            product *= cells[at + done];
        }
        if (done == n) {
            return product;
        }
        ScaledProducts scaled = new ScaledProducts(1);
        scaled.multiply(0, product);
        for (; done < n; done++) {
            scaled.multiply(0, cells[at + done]);
        }
        return scaled.get(0);
    }
}
