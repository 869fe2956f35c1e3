package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Frame;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import dev.weft.runtime.MemoryGuard;
import dev.weft.runtime.ScriptError;

/** Turns matrices into frames and back, a band of rows at a time so that both stay in the cache. */
public final class FrameConversions {
    private FrameConversions() {}

    public static Frame toFrame(Matrix matrix, Workspace workspace) {
        MemoryGuard.charge(matrix.cells() * Double.BYTES);
        double[][] columns = new double[matrix.cols()][matrix.rows()];
        Stretches.forEach(matrix.rows(), matrix.cols(), workspace, (from, until) -> {
            if (matrix instanceof SparseMatrix sparse) {
                scatter(sparse, from, until, columns);
            }
            for (int c = 0; c < columns.length && matrix instanceof DenseMatrix; c++) {
                gather(CellRun.ofColumn(matrix, c), from, until, columns[c]);
            }
        });
        return Frame.ofNumbers(matrix.rows(), columns);
    }

    private static void scatter(SparseMatrix source, int from, int until, double[][] columns) {
        for (int r = from; r < until; r++) {
            for (int entry = source.start(r); entry < source.end(r); entry++) {
                columns[source.columns()[entry]][r] = source.values()[entry];
            }
        }
    }

    private static void gather(CellRun column, int from, int until, double[] into) {
        for (int r = from; r < until; r++) {
            into[r] = column.get(r);
        }
    }

    /** Text is parsed, and a null is NaN. */
    public static Matrix toMatrix(Frame frame, Workspace workspace) {
        double[][] columns = new double[frame.cols()][];
        ByColumn.forEach(frame.cols(), frame.cells(), workspace, c -> {
            double[] numbers = frame.numbers(c);
            columns[c] = numbers != null ? numbers : parse(frame, c);
        });
        DenseMatrix matrix = workspace.takeMatrix(frame.rows(), frame.cols());
        Stretches.forEach(frame.rows(), frame.cols(), workspace, (from, until) -> {
            for (int c = 0; c < columns.length; c++) {
                spread(columns[c], from, until, matrix.array(), c, columns.length);
            }
        });
        return matrix;
    }

    private static void spread(double[] column, int from, int until, double[] into, int col, int cols) {
        for (int r = from; r < until; r++) {
            into[r * cols + col] = column[r];
        }
    }

    private static double[] parse(Frame frame, int col) {
        double[] numbers = new double[frame.rows()];
        for (int r = 0; r < numbers.length; r++) {
            try {
                numbers[r] = Frames.number(frame.get(r, col));
            } catch (ScriptError notANumber) {
                throw new ScriptError(
                        "as.matrix cannot convert row " + (r + 1) + " of column "
                                + frame.names().get(col) + ": " + notANumber.getMessage(),
                        "convert only the columns that hold numbers");
            }
        }
        return numbers;
    }
}
