package dev.weft.kernel.frame;

import dev.weft.data.Frame;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.MemoryGuard;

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
            for (int c = 0; c < columns.length && matrix instanceof DenseMatrix dense; c++) {
                int first = dense.offset() + from * dense.stride() + c;
                Strided.copyLine(until - from, dense.array(), first, dense.stride(), columns[c], from, 1);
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

    /** Cells are read as {@link #numbers} says. */
    public static Matrix toMatrix(Frame frame, Workspace workspace) {
        double[][] columns = new double[frame.cols()][];
        String advice = "convert only the columns that hold numbers";
        ByColumn.forEach(frame.names(), frame.cells(), "as.matrix cannot convert", workspace, c -> {
            columns[c] = numbers(frame, c, advice);
        });
        int cols = frame.cols();
        DenseMatrix matrix = workspace.takeMatrix(frame.rows(), cols);
        Stretches.forEach(frame.rows(), frame.cols(), workspace, (from, until) -> {
            for (int c = 0; c < columns.length; c++) {
                Strided.copyLine(until - from, columns[c], from, 1, matrix.array(), from * cols + c, cols);
            }
        });
        return matrix;
    }

    /** A column's cells, perhaps in its own array. Text is parsed, and a null, an empty string or {@code NA} is NaN. */
    static double[] numbers(Frame frame, int col, String advice) {
        double[] own = frame.numbers(col);
        if (own != null) {
            return own;
        }
        double[] numbers = new double[frame.rows()];
        for (int r = 0; r < numbers.length; r++) {
            Scalar cell = frame.get(r, col);
            boolean gap = cell instanceof StringValue
                    && (cell.text().isEmpty() || cell.text().equals("NA"));
            try {
                numbers[r] = gap ? Double.NaN : Frames.number(cell);
            } catch (ScriptError e) {
                throw new ScriptError("in row " + (r + 1) + ", " + e.getMessage(), advice);
            }
        }
        return numbers;
    }
}
