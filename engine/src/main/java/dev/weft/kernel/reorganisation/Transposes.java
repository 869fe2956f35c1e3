package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Threshold;

/** Turns rows into columns. */
public final class Transposes {
    /** Cells that are read in order in the time that one is turned. */
    private static final int WORK_PER_CELL = 4;

    private static final int BAND_UNIT = 32;

    private static final int MOST_CELLS_AT_ONCE = 1 << 16;

    private Transposes() {}

    /** The transpose, in the same format unless it is a column. That of a contiguous dense vector is a view; any other is new. */
    public static Matrix of(Matrix matrix, Workspace workspace) {
        return matrix.isSparse() && matrix.rows() != 1
                ? ofSparse(matrix.toSparse())
                : ofDense(matrix.toDense(), workspace);
    }

    public static DenseMatrix ofDense(DenseMatrix matrix, Workspace workspace) {
        if (matrix.isContiguous() && (matrix.rows() == 1 || matrix.cols() == 1)) {
            return new DenseMatrix(
                    /* rows= */ matrix.cols(),
                    /* cols= */ matrix.rows(),
                    matrix.array(),
                    matrix.offset(),
                    matrix.rows());
        }
        DenseMatrix result = workspace.takeMatrix(/* rows= */ matrix.cols(), /* cols= */ matrix.rows());
        Strided from = Strided.of(matrix).transposed();
        Strided to = Strided.of(result);
        if (!Threshold.BANDED_TRANSPOSE.isReachedBy(result.cells())) {
            from.copyTo(to);
        } else if (to.rows() >= to.cols()) {
            copyInBands(from, to, workspace);
        } else {
            copyInBands(from.transposed(), to.transposed(), workspace);
        }
        return result;
    }

    private static void copyInBands(Strided from, Strided to, Workspace workspace) {
        int step = Math.max(1, MOST_CELLS_AT_ONCE / BAND_UNIT / to.cols()) * BAND_UNIT;
        Bands.forEach(
                to.rows(), BAND_UNIT, (long) WORK_PER_CELL * to.rows() * to.cols(), workspace, (first, count, own) -> {
                    for (int row = first, rows; row < first + count; row += rows) {
                        own.poll();
                        rows = Math.min(step, first + count - row);
                        from.rowRange(row, rows).copyTo(to.rowRange(row, rows));
                    }
                });
    }

    /** A counting sort of the entries by column. */
    public static SparseMatrix ofSparse(SparseMatrix matrix) {
        int[] oldColumns = matrix.columns();
        double[] oldValues = matrix.values();
        int[] pointers = new int[matrix.cols() + 1];
        for (int row = 0; row < matrix.rows(); row++) {
            for (int entry = matrix.start(row), end = matrix.end(row); entry < end; entry++) {
                pointers[oldColumns[entry]]++;
            }
        }
        for (int col = 0; col < matrix.cols(); col++) {
            pointers[col + 1] += pointers[col];
        }
        // Each pointer is now at the end of its row, and filling backwards leaves it at the start.
        int[] columns = new int[matrix.entries()];
        double[] values = new double[columns.length];
        for (int row = matrix.rows() - 1; row >= 0; row--) {
            for (int entry = matrix.start(row), end = matrix.end(row); entry < end; entry++) {
                int at = --pointers[oldColumns[entry]];
                columns[at] = row;
                values[at] = oldValues[entry];
            }
        }
        return SparseMatrix.ofCompressedRows(
                /* rows= */ matrix.cols(), /* cols= */ matrix.rows(), pointers, columns, values);
    }
}
