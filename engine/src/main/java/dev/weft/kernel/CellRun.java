package dev.weft.kernel;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import org.jspecify.annotations.Nullable;

/** Numbers at equal distances in an array: a matrix read in row order, or one value repeated. */
public record CellRun(double[] array, int offset, int step, int length) {
    /** Copies only a sparse matrix, or a view of several columns with gaps between its rows. */
    public static CellRun of(Matrix matrix) {
        DenseMatrix dense = matrix.toDense();
        if (dense.cols() == 1) {
            return new CellRun(dense.array(), dense.offset(), dense.stride(), dense.rows());
        }
        DenseMatrix flat = dense.contiguous();
        return new CellRun(flat.array(), flat.offset(), 1, (int) flat.cells());
    }

    public static CellRun ofColumn(Matrix matrix, int col) {
        return of(matrix.cols() == 1 ? matrix : matrix.slice(new Region(0, col, matrix.rows(), 1)));
    }

    /** The cells of a row, or only its entries if it is sparse. */
    public static CellRun storedInRow(Matrix matrix, int row) {
        if (matrix instanceof SparseMatrix sparse) {
            return new CellRun(sparse.values(), sparse.start(row), 1, sparse.end(row) - sparse.start(row));
        }
        DenseMatrix dense = (DenseMatrix) matrix;
        return new CellRun(dense.array(), dense.offset() + row * dense.stride(), 1, dense.cols());
    }

    public static CellRun repeating(double value, int length) {
        return new CellRun(new double[] {value}, 0, 0, length);
    }

    /** Ones, if there are no weights. */
    public static CellRun ofWeights(@Nullable Matrix weights, int length) {
        return weights == null ? repeating(1, length) : of(weights);
    }

    public double get(int index) {
        return array[offset + index * step];
    }
}
