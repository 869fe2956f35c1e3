package dev.weft.kernel.cellwise;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.math.ScaledProducts;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.StripProgram;
import dev.weft.kernel.strip.Strips;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.ScriptError;

/** Statistics of all cells, of each row or of each column. The shape alone decides the order in which cells are met. */
public final class Aggregates {
    /** Up to this many cells, going through them in order is quicker than setting up totals. */
    public static final int MOST_CELLS_IN_ORDER = 256;

    private static final int COLUMNS_PER_BAND = 32;

    private Aggregates() {}

    /** A double for all cells, else a vector. A number counts as one cell. */
    public static Value of(Aggregation aggregation, Value operand, Workspace workspace) {
        Value result = unscaled(aggregation, operand, workspace);
        return Overflow.mayHaveSpoilt(aggregation.statistic(), result)
                ? rescaled(aggregation, result, operand, workspace)
                : result;
    }

    private static Value rescaled(Aggregation aggregation, Value result, Value operand, Workspace workspace) {
        int degree = aggregation.statistic() == Statistic.VARIANCE ? 2 : 1;
        return Overflow.repair(result, degree, operand, small -> unscaled(aggregation, small, workspace), workspace);
    }

    private static Value unscaled(Aggregation aggregation, Value operand, Workspace workspace) {
        if (operand instanceof DenseMatrix dense) {
            return ofDense(aggregation, dense, workspace);
        }
        if (operand instanceof SparseMatrix sparse) {
            return SparseAggregates.of(aggregation, sparse, workspace);
        }
        if (aggregation.axis() == Axis.ALL && operand instanceof Scalar scalar) {
            return ofDense(aggregation, DenseMatrix.ofCell(scalar.asDouble()), workspace);
        }
        throw new ScriptError(
                "expected a matrix to aggregate, but got " + operand.describe(), "convert it with as.matrix");
    }

    /** A column of what each row would give as a matrix of its own. Rows have at most {@link #MOST_CELLS_IN_ORDER} cells. */
    static DenseMatrix ofEachRowAlone(Statistic statistic, DenseMatrix rows, Workspace workspace) {
        double[] results = workspace.take(rows.rows());
        for (int r = 0; r != results.length; r++) {
            results[r] = LineStatistics.of(
                    statistic, rows.array(), rows.offset() + r * rows.stride(), rows.cols(), 0, workspace);
            if (!Double.isFinite(results[r])) {
                Matrix row = rows.slice(new Region(r, 0, 1, rows.cols()));
                results[r] = ((Scalar) of(new Aggregation(statistic, Axis.ALL), row, workspace)).asDouble();
            }
        }
        return DenseMatrix.column(results);
    }

    /** Of a program's value, which has cells. It is stored only for a statistic that cannot be taken strip by strip. */
    static Value of(Aggregation aggregation, StripProgram program, Value[] values, Shape shape, Workspace workspace) {
        Value result = unscaled(aggregation, program, values, shape, workspace);
        if (!Overflow.mayHaveSpoilt(aggregation.statistic(), result)) {
            return result;
        }
        DenseMatrix stored = Sweep.store(program, values, workspace.takeMatrix(shape.rows(), shape.cols()), workspace);
        return rescaled(aggregation, result, stored, workspace);
    }

    private static Value unscaled(
            Aggregation aggregation, StripProgram program, Value[] values, Shape shape, Workspace workspace) {
        Statistic statistic = aggregation.statistic();
        if (aggregation.axis() == Axis.ALL && shape.cells() <= MOST_CELLS_IN_ORDER) {
            double[] strip = program.whole(values, Strips.of(workspace), shape.rows(), shape.cols());
            return new DoubleValue(LineStatistics.of(statistic, strip, 0, (int) shape.cells(), 0, workspace));
        }
        if (aggregation.axis() == Axis.ROWS && shape.cols() <= Strips.CELLS) {
            return RowStatistics.of(statistic, program, values, shape, workspace);
        }
        if (isTotal(statistic)) {
            return totals(aggregation, program, values, shape, workspace);
        }
        DenseMatrix stored = Sweep.store(program, values, workspace.takeMatrix(shape.rows(), shape.cols()), workspace);
        Value result = ofDense(aggregation, stored, workspace);
        workspace.recycle(stored);
        return result;
    }

    private static Value ofDense(Aggregation aggregation, DenseMatrix matrix, Workspace workspace) {
        Statistic statistic = aggregation.statistic();
        if (aggregation.axis() == Axis.ALL && (matrix.cells() <= MOST_CELLS_IN_ORDER || !isTotal(statistic))) {
            DenseMatrix line = matrix.contiguous();
            return new DoubleValue(
                    LineStatistics.of(statistic, line.array(), line.offset(), (int) line.cells(), 0, workspace));
        }
        if (matrix.cells() == 0) {
            return SparseAggregates.of(aggregation, matrix.toSparse(), workspace);
        }
        if (aggregation.axis() == Axis.ROWS && (matrix.cols() <= Strips.CELLS || !isTotal(statistic))) {
            return RowStatistics.of(statistic, matrix, workspace);
        }
        if (isTotal(statistic)) {
            return totals(aggregation, StripProgram.IDENTITY, new Value[] {matrix}, Shape.of(matrix), workspace);
        }
        return switch (statistic) {
            case PRODUCT -> columnProducts(matrix, workspace);
            case VARIANCE -> columnVariances(matrix, workspace);
            case SD -> Cells.unary(UnaryOp.SQRT, columnVariances(matrix, workspace), workspace);
            default -> throw new IllegalArgumentException(statistic + " exists for rows only");
        };
    }

    private static boolean isTotal(Statistic statistic) {
        return statistic == Statistic.SUM
                || statistic == Statistic.MEAN
                || statistic == Statistic.MIN
                || statistic == Statistic.MAX;
    }

    private static Value totals(
            Aggregation aggregation, StripProgram program, Value[] values, Shape shape, Workspace workspace) {
        boolean isMean = aggregation.statistic() == Statistic.MEAN;
        DenseMatrix totals = TotalSweep.totals(
                isMean ? Statistic.SUM : aggregation.statistic(),
                aggregation.axis(),
                program,
                values,
                shape,
                workspace);
        if (isMean) {
            RowStatistics.divide(
                    totals.array(), 0, (int) totals.cells(), (double) shape.cells() / (double) totals.cells());
        }
        return aggregation.axis() == Axis.ALL ? new DoubleValue(totals.get(0, 0)) : totals;
    }

    private static DenseMatrix columnProducts(DenseMatrix matrix, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(1, matrix.cols());
        Bands.forEach(matrix.cols(), COLUMNS_PER_BAND, matrix.cells(), workspace, (left, count, own) -> {
            ScaledProducts band = new ScaledProducts(count);
            for (int r = 0; r < matrix.rows(); r++) {
                own.poll();
                int at = matrix.offset() + r * matrix.stride() + left;
                for (int c = 0; c < count; c++) {
                    band.multiply(c, matrix.array()[at + c]);
                }
            }
            band.copyTo(result.array(), left);
        });
        return result;
    }

    /** The sum of the deviations corrects for the rounding of the mean, so equal cells give exactly 0. */
    private static DenseMatrix columnVariances(DenseMatrix matrix, Workspace workspace) {
        Aggregation columnSums = new Aggregation(Statistic.SUM, Axis.COLS);
        Operator deviation = Operator.of(BinaryOp.SUBTRACT, Operator.input(), Operator.input());
        Operator square = Operator.of(BinaryOp.MULTIPLY, deviation, deviation);
        Value[] inputs = {matrix, ofDense(new Aggregation(Statistic.MEAN, Axis.COLS), matrix, workspace)};
        Matrix sums = (Matrix)
                ChainKernel.of(deviation, Operator.of(columnSums, deviation)).run(inputs, workspace);
        DenseMatrix result = (DenseMatrix) ChainKernel.of(deviation, square, Operator.of(columnSums, square))
                .run(inputs, workspace);
        for (int c = 0; c < matrix.cols(); c++) {
            double squares = result.get(0, c) - sums.get(0, c) * (sums.get(0, c) / matrix.rows());
            result.set(0, c, Math.max(0, squares) / Math.max(1, matrix.rows() - 1));
        }
        return result;
    }
}
