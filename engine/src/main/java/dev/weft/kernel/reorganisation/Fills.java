package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Sequence;
import dev.weft.runtime.Threshold;
import java.util.Arrays;

/** Matrices made from a few numbers. */
public final class Fills {
    /** Past this size, a fresh array that the JVM has zeroed beats the chance of a spare one. */
    private static final int MOST_REFILLED_ZEROS = 1 << 20;

    private Fills() {}

    public static Matrix constant(int rows, int cols, double value, Workspace workspace) {
        long cells = (long) rows * cols;
        if (Double.doubleToRawLongBits(value) == 0
                && (cells > MOST_REFILLED_ZEROS || Threshold.SPARSE_ZEROS.isReachedBy(cells))) {
            return Matrix.zeros(rows, cols);
        }
        return dense(rows, cols, value, workspace);
    }

    public static DenseMatrix dense(int rows, int cols, double value, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(rows, cols);
        double[] cells = result.array();
        Stretches.forEach(cells.length, 1, workspace, (from, until) -> Arrays.fill(cells, from, until, value));
        return result;
    }

    public static Matrix sequence(double from, double to, double step, Workspace workspace) {
        Sequence values = Sequence.of(from, to, step);
        if (values.count() == 0) {
            throw Sequence.impossible(from, to, step);
        }
        DenseMatrix result = workspace.takeMatrix(Matrix.denseLength(values.count(), 1), 1);
        double[] cells = result.array();
        Stretches.forEach(cells.length, 1, workspace, (first, until) -> count(cells, first, until, from, step));
        cells[cells.length - 1] = values.last();
        return result;
    }

    private static void count(double[] cells, int first, int until, double from, double step) {
        for (int i = first; i < until; i++) {
            cells[i] = from + i * step;
        }
    }
}
