package dev.weft.kernel.operator;

import dev.weft.data.matrix.Matrix;

/** Which operand of a matrix product is read transposed. */
public enum ProductForm implements Operation {
    PLAIN,
    LEFT_TRANSPOSED,
    RIGHT_TRANSPOSED;

    /** Whether the inner dimensions agree. */
    public boolean fits(Matrix left, Matrix right) {
        return (this == LEFT_TRANSPOSED ? left.rows() : left.cols())
                == (this == RIGHT_TRANSPOSED ? right.cols() : right.rows());
    }

    /** Of the product. */
    public int rowsOf(Matrix left) {
        return this == LEFT_TRANSPOSED ? left.cols() : left.rows();
    }

    /** Of the product. */
    public int colsOf(Matrix right) {
        return this == RIGHT_TRANSPOSED ? right.rows() : right.cols();
    }
}
