package dev.weft.kernel.statistics;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Overflow;
import dev.weft.kernel.strip.Sums;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Moments of vectors of one length, in two passes so that a large mean cancels no digits. */
public final class WeightedMoments {
    /** A mean in two parts, since its rounding would show in the deviations of values that lie close together. */
    private record Mean(double rounded, double lost, double weight) {
        static Mean of(CellRun cells, CellRun weights) {
            Sums sum = new Sums(1);
            Sums weight = new Sums(1);
            for (int i = 0; i < cells.length(); i++) {
                sum.addProduct(0, weights.get(i), cells.get(i));
                weight.add(0, weights.get(i));
            }
            double rounded = sum.mean(0, weight, 0);
            return new Mean(rounded, sum.lostByMean(0, rounded, weight, 0), weight.get(0));
        }

        double deviationOf(double value) {
            return (value - rounded) - lost;
        }
    }

    private WeightedMoments() {}

    public static double mean(Matrix x, Matrix weights, Workspace workspace) {
        CellRun repeats = CellRun.of(weights);
        return of(x, 1, cells -> Mean.of(cells, repeats).rounded, workspace);
    }

    /** Of order 2, 3 or 4, divided by the total weight. */
    public static double central(Matrix x, @Nullable Matrix weights, int order, Workspace workspace) {
        CellRun repeats = CellRun.ofWeights(weights, Matrix.denseLength(x.rows(), x.cols()));
        return of(x, order, cells -> central(cells, repeats, order), workspace);
    }

    private static double of(Matrix x, int degree, ToDoubleFunction<CellRun> statistic, Workspace workspace) {
        UnaryOperator<Value> ofCells = cells -> new DoubleValue(statistic.applyAsDouble(CellRun.of((Matrix) cells)));
        Value result = ofCells.apply(x);
        return ((Scalar) (Overflow.isFinite(result) ? result : Overflow.repair(result, degree, x, ofCells, workspace)))
                .asDouble();
    }

    private static double central(CellRun cells, CellRun weights, int order) {
        Mean mean = Mean.of(cells, weights);
        Sums sum = new Sums(1);
        for (int i = 0; i < cells.length(); i++) {
            sum.add(0, weights.get(i) * power(mean.deviationOf(cells.get(i)), order));
        }
        return sum.get(0) / mean.weight;
    }

    /** Divided by one less than the total weight. */
    public static double covariance(Matrix x, Matrix y, Matrix weights) {
        CellRun xs = CellRun.of(x);
        CellRun ys = CellRun.of(y);
        CellRun repeats = CellRun.of(weights);
        Mean meanX = Mean.of(xs, repeats);
        Mean meanY = Mean.of(ys, repeats);
        Sums sum = new Sums(1);
        for (int i = 0; i < xs.length(); i++) {
            sum.add(0, repeats.get(i) * meanX.deviationOf(xs.get(i)) * meanY.deviationOf(ys.get(i)));
        }
        return sum.get(0) / (meanX.weight - 1);
    }

    /** The power of order 2, 3 or 4. */
    static double power(double deviation, int order) {
        double square = deviation * deviation;
        return order == 2 ? square : square * (order == 3 ? deviation : square);
    }
}
