package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.UsedColumns;
import dev.weft.kernel.Workspace;
import java.util.Arrays;

/** Picks rows or columns by position. */
public final class Gathering {
    /** Up to this width, a loop copies a row faster than a call to {@code arraycopy}. */
    static final int NARROW = 4;

    private Gathering() {}

    /** The rows at the first {@code count} positions, in that order. */
    public static Matrix rows(Matrix source, int[] positions, int count, Workspace workspace) {
        if (source instanceof SparseMatrix sparse) {
            return sparseRows(sparse, positions, count);
        }
        DenseMatrix dense = (DenseMatrix) source;
        DenseMatrix result = workspace.takeMatrix(count, source.cols());
        Stretches.forEach(count, source.cols(), workspace, (from, until) -> {
            if (dense.cols() <= NARROW) {
                for (int c = 0; c < dense.cols(); c++) {
                    copyColumn(dense, c, positions, from, until, result.array());
                }
            } else {
                copyRows(dense, positions, from, until, result.array());
            }
        });
        return result;
    }

    private static void copyColumn(DenseMatrix source, int col, int[] positions, int from, int until, double[] into) {
        double[] cells = source.array();
        int first = source.offset() + col;
        int stride = source.stride();
        int width = source.cols();
        for (int r = from; r < until; r++) {
            into[r * width + col] = cells[first + positions[r] * stride];
        }
    }

    private static void copyRows(DenseMatrix source, int[] positions, int from, int until, double[] into) {
        int width = source.cols();
        for (int r = from; r < until; r++) {
            source.readRow(positions[r], 0, width, into, r * width);
        }
    }

    private static Matrix sparseRows(SparseMatrix source, int[] positions, int count) {
        int[] pointers = new int[count + 1];
        for (int r = 0; r < count; r++) {
            pointers[r + 1] = pointers[r] + source.end(positions[r]) - source.start(positions[r]);
        }
        int[] columns = new int[pointers[count]];
        double[] values = new double[columns.length];
        for (int r = 0; r < count; r++) {
            int start = source.start(positions[r]);
            System.arraycopy(source.columns(), start, columns, pointers[r], pointers[r + 1] - pointers[r]);
            System.arraycopy(source.values(), start, values, pointers[r], pointers[r + 1] - pointers[r]);
        }
        return SparseMatrix.ofCompressedRows(count, source.cols(), pointers, columns, values)
                .inBestFormat();
    }

    /** The columns at the first {@code count} positions, which ascend. */
    static Matrix columns(Matrix source, int[] positions, int count, Workspace workspace) {
        if (source instanceof SparseMatrix sparse) {
            return UsedColumns.keep(sparse, Arrays.copyOf(positions, count)).inBestFormat();
        }
        DenseMatrix dense = (DenseMatrix) source;
        DenseMatrix result = workspace.takeMatrix(source.rows(), count);
        Stretches.forEach(source.rows(), count, workspace, (from, until) -> {
            for (int r = from; r < until; r++) {
                pick(dense.array(), dense.offset() + r * dense.stride(), positions, count, result.array(), r * count);
            }
        });
        return result;
    }

    private static void pick(double[] cells, int first, int[] positions, int count, double[] into, int at) {
        for (int c = 0; c < count; c++) {
            into[at + c] = cells[first + positions[c]];
        }
    }
}
