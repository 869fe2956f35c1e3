package dev.weft.kernel.algebra;

import dev.weft.data.matrix.DenseMatrix;
import java.util.Arrays;

/** A finite matrix whose rows, and then columns, are scaled to a largest cell near 1. Powers of two change no digit. */
final class Equilibration {
    final DenseMatrix scaled;

    /** What each row and column was divided by, as powers of two. */
    final int[] rowExponents;

    final int[] colExponents;

    Equilibration(DenseMatrix matrix) {
        rowExponents = new int[matrix.rows()];
        colExponents = new int[matrix.cols()];
        Arrays.fill(rowExponents, Double.MIN_EXPONENT);
        Arrays.fill(colExponents, Double.MIN_EXPONENT - Double.MAX_EXPONENT);
        for (int r = 0; r < matrix.rows(); r++) {
            for (int c = 0; c < matrix.cols(); c++) {
                rowExponents[r] = Math.max(rowExponents[r], Math.getExponent(matrix.get(r, c)));
            }
            for (int c = 0; c < matrix.cols(); c++) {
                if (matrix.get(r, c) != 0) {
                    colExponents[c] = Math.max(colExponents[c], Math.getExponent(matrix.get(r, c)) - rowExponents[r]);
                }
            }
        }
        scaled = divide(matrix, rowExponents, colExponents);
    }

    /** A copy in which each row and each column is divided by two to its exponent. */
    static DenseMatrix divide(DenseMatrix matrix, int[] byRow, int[] byCol) {
        DenseMatrix result = DenseMatrix.allocate(matrix.rows(), matrix.cols());
        for (int r = 0; r < matrix.rows(); r++) {
            for (int c = 0; c < matrix.cols(); c++) {
                result.set(r, c, Math.scalb(matrix.get(r, c), -byRow[r] - byCol[c]));
            }
        }
        return result;
    }

    /** A square matrix's determinant is that of the scaled one times two to this. */
    long exponentOfDeterminant() {
        return Arrays.stream(rowExponents).asLongStream().sum()
                + Arrays.stream(colExponents).asLongStream().sum();
    }
}
