package dev.weft.kernel;

import dev.weft.data.Matrix;
import org.jspecify.annotations.Nullable;

/** Moments of vectors of one length, in two passes so that a large mean cancels no digits. */
public final class WeightedMoments {
    private WeightedMoments() {}

    public static double mean(Matrix x, Matrix weights) {
        CellRun repeats = CellRun.of(weights);
        return weightedSum(CellRun.of(x), repeats) / total(repeats);
    }

    /** Of order 2, 3 or 4, divided by the total weight. */
    public static double central(Matrix x, @Nullable Matrix weights, int order) {
        CellRun cells = CellRun.of(x);
        CellRun repeats = CellRun.ofWeights(weights, cells.length());
        double total = weights == null ? cells.length() : total(repeats);
        return sumOfPowers(cells, weightedSum(cells, repeats) / total, order, repeats) / total;
    }

    /** Divided by one less than the total weight. */
    public static double covariance(Matrix x, Matrix y, Matrix weights) {
        CellRun xs = CellRun.of(x);
        CellRun ys = CellRun.of(y);
        CellRun repeats = CellRun.of(weights);
        double total = total(repeats);
        double meanX = weightedSum(xs, repeats) / total;
        double meanY = weightedSum(ys, repeats) / total;
        return sumOfProducts(xs, meanX, ys, meanY, repeats) / (total - 1);
    }

    /** The power of order 2, 3 or 4. */
    static double power(double deviation, int order) {
        double square = deviation * deviation;
        return order == 2 ? square : square * (order == 3 ? deviation : square);
    }

    private static double total(CellRun weights) {
        return weightedSum(CellRun.repeating(1, weights.length()), weights);
    }

    private static double weightedSum(CellRun cells, CellRun weights) {
        double sum = 0;
        for (int i = 0; i < cells.length(); i++) {
            sum += weights.get(i) * cells.get(i);
        }
        return sum;
    }

    private static double sumOfPowers(CellRun cells, double mean, int order, CellRun weights) {
        double sum = 0;
        for (int i = 0; i < cells.length(); i++) {
            sum += weights.get(i) * power(cells.get(i) - mean, order);
        }
        return sum;
    }

    private static double sumOfProducts(CellRun xs, double meanX, CellRun ys, double meanY, CellRun weights) {
        double sum = 0;
        for (int i = 0; i < xs.length(); i++) {
            sum += weights.get(i) * (xs.get(i) - meanX) * (ys.get(i) - meanY);
        }
        return sum;
    }
}
