package dev.weft.kernel;
import dev.weft.data.Matrix;

/** Which operand of a matrix product is read transposed. */
public enum ProductForm {
    PLAIN,
    LEFT_TRANSPOSED,
    RIGHT_TRANSPOSED;

    /** Of the product. */
    int rowsOf(Matrix left) {
        return this == LEFT_TRANSPOSED ? left.cols() : left.rows();
    }

    /** Of the product. */
    int colsOf(Matrix right) {
        return this == RIGHT_TRANSPOSED ? right.rows() : right.cols();
    }
}
