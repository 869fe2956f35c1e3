package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;

/** Moves the cells of one matrix to other places. */
public final class Reshaping {
    private Reshaping() {}

    /** Reads and fills by rows; a view where it can be. The number of cells stays the same. */
    public static Matrix byRows(Matrix source, int rows, int cols) {
        if (source.rows() == rows && source.cols() == cols) {
            return source;
        }
        if (source instanceof DenseMatrix dense) {
            DenseMatrix flat = dense.contiguous();
            return new DenseMatrix(rows, cols, flat.array(), flat.offset(), cols);
        }
        SparseMatrix sparse = (SparseMatrix) source;
        SparseMatrix.Builder result = new SparseMatrix.Builder(rows, cols, sparse.entries());
        long rowStart = 0;
        for (int r = 0, row = 0; r < sparse.rows(); r++) {
            for (int entry = sparse.start(r); entry < sparse.end(r); entry++) {
                long cell = (long) r * sparse.cols() + sparse.columns()[entry];
                while (cell - rowStart >= cols) {
                    row++;
                    rowStart += cols;
                }
                result.add(row, (int) (cell - rowStart), sparse.values()[entry]);
            }
        }
        return result.build().inBestFormat();
    }

    /** Reads and fills by columns. */
    public static Matrix byColumns(Matrix source, int rows, int cols, Workspace workspace) {
        return Transposes.of(byRows(Transposes.of(source, workspace), /* rows= */ cols, /* cols= */ rows), workspace);
    }

    public static Matrix reverseRows(Matrix source, Workspace workspace) {
        int[] positions = new int[source.rows()];
        for (int r = 0; r < positions.length; r++) {
            positions[r] = positions.length - 1 - r;
        }
        return Gathering.rows(source, positions, positions.length, workspace);
    }

    /** The square matrix with a column on its diagonal. */
    public static Matrix spreadDiagonal(Matrix column, Workspace workspace) {
        CellRun cells = CellRun.of(column);
        int side = cells.length();
        if (Matrix.prefersSparse(side, side, side)) {
            SparseMatrix.Builder result = new SparseMatrix.Builder(side, side, side);
            for (int i = 0; i < side; i++) {
                result.add(i, i, cells.get(i));
            }
            return result.build();
        }
        DenseMatrix result = Fills.dense(side, side, 0, workspace);
        for (int i = 0; i < side; i++) {
            result.set(i, i, cells.get(i));
        }
        return result;
    }

    /** The diagonal of a square matrix, as a column. */
    public static Matrix takeDiagonal(Matrix square, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(square.rows(), 1);
        for (int i = 0; i < square.rows(); i++) {
            result.set(i, 0, square.get(i, i));
        }
        return result;
    }
}
