package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.DoubleValue;
import dev.weft.data.Matrix;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;

/** Statistics of all cells, of each row or of each column. */
public final class Aggregates {
    private Aggregates() {}

    /** A double for all cells, else a vector. A number counts as one cell. */
    public static Value of(Aggregation aggregation, Value operand, Workspace workspace) {
        Matrix matrix = asMatrix(aggregation, operand);
        if (aggregation.axis() == Aggregation.Axis.ALL) {
            return new DoubleValue(reduce(aggregation.statistic(), matrix));
        }
        boolean byRow = aggregation.axis() == Aggregation.Axis.ROWS;
        DenseMatrix result = byRow ? workspace.takeMatrix(matrix.rows(), 1) : workspace.takeMatrix(1, matrix.cols());
        for (int i = 0; i < result.cells(); i++) {
            Region line = byRow ? new Region(i, 0, 1, matrix.cols()) : new Region(0, i, matrix.rows(), 1);
            result.array()[i] = reduce(aggregation.statistic(), matrix.slice(line));
        }
        return result;
    }

    private static Matrix asMatrix(Aggregation aggregation, Value operand) {
        if (operand instanceof Matrix matrix) {
            return matrix;
        }
        if (aggregation.axis() == Aggregation.Axis.ALL && operand instanceof Scalar scalar) {
            return DenseMatrix.ofCell(scalar.asDouble());
        }
        throw new ScriptError("expected a matrix to aggregate, but got " + operand.describe(), "convert it with as.matrix");
    }

    private static double reduce(Aggregation.Statistic statistic, Matrix matrix) {
        double[] cells = matrix.toDense().copy().array();
        return switch (statistic) {
            case SUM -> Arrays.stream(cells).sum();
            case MEAN -> Arrays.stream(cells).sum() / cells.length;
            case MIN -> Arrays.stream(cells).reduce(Double.POSITIVE_INFINITY, Math::min);
            case MAX -> Arrays.stream(cells).reduce(Double.NEGATIVE_INFINITY, Math::max);
            case PRODUCT -> Arrays.stream(cells).reduce(1, ScalarMath::multiply);
            case VARIANCE -> Moments.covariance(cells, cells);
            case SD -> Math.sqrt(Moments.covariance(cells, cells));
            case INDEX_MIN -> lastPosition(cells, reduce(Aggregation.Statistic.MIN, matrix));
            case INDEX_MAX -> lastPosition(cells, reduce(Aggregation.Statistic.MAX, matrix));
        };
    }

    private static int lastPosition(double[] cells, double value) {
        int position = cells.length;
        while (position > 1 && cells[position - 1] != value) {
            position--;
        }
        return position;
    }
}
