package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import java.util.Arrays;

/** The cells on one side of the diagonal. */
public record Triangle(Side side, boolean withDiagonal) {
    public enum Side {
        LOWER,
        UPPER
    }

    /** Ones in the triangle, zeros elsewhere. */
    public Matrix ones(int rows, int cols, Workspace workspace) {
        DenseMatrix result = Fills.dense(rows, cols, 0, workspace);
        for (int r = 0; r < rows; r++) {
            Arrays.fill(result.array(), r * cols + from(r, cols), r * cols + until(r, cols), 1);
        }
        return result;
    }

    /** The source's cells in the triangle, zeros elsewhere. */
    public Matrix cellsOf(Matrix source, Workspace workspace) {
        if (source instanceof SparseMatrix sparse) {
            return entriesOf(sparse);
        }
        int cols = source.cols();
        DenseMatrix result = Fills.dense(source.rows(), cols, 0, workspace);
        for (int r = 0; r < source.rows(); r++) {
            int from = from(r, cols);
            source.readRow(r, from, until(r, cols) - from, result.array(), r * cols + from);
        }
        return result;
    }

    private Matrix entriesOf(SparseMatrix source) {
        int cols = source.cols();
        SparseMatrix.Builder result = new SparseMatrix.Builder(source.rows(), cols, source.entries() / 2);
        for (int r = 0; r < source.rows(); r++) {
            int end = source.seek(r, until(r, cols));
            for (int entry = source.seek(r, from(r, cols)); entry < end; entry++) {
                result.add(r, source.columns()[entry], source.values()[entry]);
            }
        }
        return result.build();
    }

    private int from(int row, int cols) {
        return side == Side.LOWER ? 0 : Math.min(cols, withDiagonal ? row : row + 1);
    }

    private int until(int row, int cols) {
        return side == Side.UPPER ? cols : Math.min(cols, withDiagonal ? row + 1 : row);
    }
}
