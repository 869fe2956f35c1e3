package dev.weft.kernel.cellwise;

import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.ScaledProducts;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.Sums;

/** Statistics of a sparse matrix, in time proportional to its entries and the result. */
final class SparseAggregates {
    private SparseAggregates() {}

    static Value of(Aggregation aggregation, SparseMatrix matrix, Workspace workspace) {
        Statistic statistic = aggregation.statistic();
        return switch (aggregation.axis()) {
            case ALL -> new DoubleValue(ofAll(statistic, matrix, workspace));
            case ROWS -> ofRows(statistic, matrix, workspace);
            case COLS ->
                switch (statistic) {
                    case SUM -> columnSums(matrix, 1);
                    case MEAN -> columnSums(matrix, matrix.rows());
                    case PRODUCT -> columnProducts(matrix);
                    case MIN -> columnExtremes(matrix, 1);
                    case MAX -> columnExtremes(matrix, -1);
                    default -> Transposes.ofDense(ofRows(statistic, Transposes.ofSparse(matrix), workspace), workspace);
                };
        };
    }

    private static double ofAll(Statistic statistic, SparseMatrix matrix, Workspace workspace) {
        DenseMatrix stored = matrix.storedCells();
        if ((statistic == Statistic.MIN || statistic == Statistic.MAX)
                && stored.rows() > 0
                && stored.rows() < matrix.cells()) {
            double extreme = ((Scalar)
                            Aggregates.of(new Aggregation(statistic, Aggregation.Axis.ALL), stored, workspace))
                    .asDouble();
            return statistic == Statistic.MIN ? Math.min(0, extreme) : Math.max(0, extreme);
        }
        return LineStatistics.of(
                statistic, stored.array(), stored.offset(), stored.rows(), matrix.cells() - stored.rows(), workspace);
    }

    private static DenseMatrix ofRows(Statistic statistic, SparseMatrix matrix, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(matrix.rows(), 1);
        Bands.forEach(matrix.rows(), 1, 2L * matrix.entries(), workspace, (top, count, own) -> {
            if (statistic == Statistic.SUM) {
                sumRows(matrix, top, top + count, result.array());
                return;
            }
            for (int r = top; r < top + count; r++) {
                result.set(r, 0, ofRow(statistic, matrix, r, own));
            }
        });
        return result;
    }

    private static void sumRows(SparseMatrix matrix, int from, int until, double[] into) {
        for (int r = from; r < until; r++) {
            into[r] = LineStatistics.sum(matrix.values(), matrix.start(r), matrix.end(r) - matrix.start(r));
        }
    }

    private static double ofRow(Statistic statistic, SparseMatrix matrix, int row, Workspace workspace) {
        int stored = matrix.end(row) - matrix.start(row);
        return switch (statistic) {
            case INDEX_MIN -> lastPosition(1, matrix, row);
            case INDEX_MAX -> lastPosition(-1, matrix, row);
            default ->
                LineStatistics.of(
                        statistic, matrix.values(), matrix.start(row), stored, matrix.cols() - stored, workspace);
        };
    }

    private static int lastPosition(double sign, SparseMatrix matrix, int row) {
        int start = matrix.start(row);
        int stored = matrix.end(row) - start;
        double value = LineStatistics.extremeNumber(matrix.values(), start, stored, sign);
        if (stored > 0 && (sign * value < 0 || stored == matrix.cols())) {
            int place = LineStatistics.lastPosition(value, sign, matrix.values(), start, stored);
            return matrix.columns()[start + place - 1] + 1;
        }
        int position = matrix.cols();
        for (int entry = matrix.end(row) - 1;
                entry >= start && matrix.columns()[entry] == position - 1 && matrix.values()[entry] != 0;
                entry--) {
            position--;
        }
        return position;
    }

    private static DenseMatrix columnSums(SparseMatrix matrix, int divisor) {
        Sums columns = new Sums(matrix.cols());
        for (int r = 0; r < matrix.rows(); r++) {
            for (int entry = matrix.start(r); entry < matrix.end(r); entry++) {
                columns.add(matrix.columns()[entry], matrix.values()[entry]);
            }
        }
        double[] sums = columns.toArray();
        RowStatistics.divide(sums, 0, sums.length, divisor);
        return new DenseMatrix(1, sums.length, sums);
    }

    private static DenseMatrix columnProducts(SparseMatrix matrix) {
        ScaledProducts products = new ScaledProducts(matrix.cols());
        for (int col = 0; col < matrix.cols(); col++) {
            products.multiply(col, isFull(matrix, col) ? 1 : 0);
        }
        SparseMatrix packed = matrix.packed();
        int[] columns = packed.columns();
        double[] values = packed.values();
        int first = packed.rows() == 0 ? 0 : packed.start(0);
        for (int entry = first, end = first + packed.entries(); entry < end; entry++) {
            products.multiply(columns[entry], values[entry]);
        }
        DenseMatrix result = DenseMatrix.allocate(1, matrix.cols());
        products.copyTo(result.array(), 0);
        return result;
    }

    /** The least cells if the sign is 1, the greatest if it is -1. */
    private static DenseMatrix columnExtremes(SparseMatrix matrix, double sign) {
        double[] least = new double[matrix.cols()];
        for (int col = 0; col < least.length; col++) {
            least[col] = isFull(matrix, col) ? Double.POSITIVE_INFINITY : sign * 0.0;
        }
        SparseMatrix packed = matrix.packed();
        if (packed.rows() > 0) {
            lower(least, packed.columns(), packed.values(), packed.start(0), packed.end(packed.rows() - 1), sign);
        }
        for (int col = 0; col < least.length; col++) {
            least[col] *= sign;
        }
        return new DenseMatrix(1, least.length, least);
    }

    /** Stops at the first row without an entry, so all columns together cost little more than the entries. */
    private static boolean isFull(SparseMatrix matrix, int col) {
        for (int r = 0; r < matrix.rows(); r++) {
            int entry = matrix.seek(r, col);
            if (entry == matrix.end(r) || matrix.columns()[entry] != col) {
                return false;
            }
        }
        return true;
    }

    private static void lower(double[] least, int[] columns, double[] values, int from, int until, double sign) {
        for (int entry = from; entry < until; entry++) {
            double cell = sign * values[entry];
            if (!(cell > least[columns[entry]])) {
                least[columns[entry]] = Math.min(least[columns[entry]], cell);
            }
        }
    }
}
