package dev.weft.kernel.spectral;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.ProductMode;

/** Views of a matrix, and arithmetic on views of one row. */
final class Submatrices {
    private Submatrices() {}

    static DenseMatrix block(DenseMatrix matrix, int row, int col, int rows, int cols) {
        return matrix.slice(new Region(row, col, rows, cols));
    }

    /** A block on the diagonal. */
    static DenseMatrix square(DenseMatrix matrix, int first, int side) {
        return block(matrix, first, first, side, side);
    }

    /** The last {@code cols} columns of some rows. */
    static DenseMatrix ends(DenseMatrix matrix, int row, int rows, int cols) {
        return block(matrix, row, matrix.cols() - cols, rows, cols);
    }

    static DenseMatrix identity(int side) {
        DenseMatrix identity = DenseMatrix.allocate(side, side);
        for (int i = 0; i < side; i++) {
            identity.set(i, i, 1);
        }
        return identity;
    }

    static double dot(DenseMatrix x, DenseMatrix y, Workspace workspace) {
        DenseMatrix dot = DenseMatrix.ofCell(0);
        DenseProduct.run(ProductForm.RIGHT_TRANSPOSED, x, y, dot, ProductMode.ADD, workspace);
        return dot.get(0, 0);
    }

    /** Sets {@code y} to {@code a x + b y}. */
    static void combine(double a, DenseMatrix x, double b, DenseMatrix y) {
        double[] from = x.array();
        double[] to = y.array();
        int fromAt = x.offset();
        int toAt = y.offset();
        for (int i = 0, length = y.cols(); i < length; i++) {
            to[toAt + i] = a * from[fromAt + i] + b * to[toAt + i];
        }
    }

    static void scale(double factor, DenseMatrix x) {
        combine(0, x, factor, x);
    }

    /** A plane rotation of two rows. */
    static void rotate(DenseMatrix matrix, int one, int other, double cos, double sin) {
        double[] cells = matrix.array();
        int oneAt = matrix.offset() + one * matrix.stride();
        int otherAt = matrix.offset() + other * matrix.stride();
        for (int i = 0, length = matrix.cols(); i < length; i++) {
            double x = cells[oneAt + i];
            double y = cells[otherAt + i];
            cells[oneAt + i] = cos * x + sin * y;
            cells[otherAt + i] = cos * y - sin * x;
        }
    }
}
