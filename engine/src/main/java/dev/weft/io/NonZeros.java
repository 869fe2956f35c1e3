package dev.weft.io;

import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;

/** Visits the non-zero cells of a dense or sparse matrix in row order. */
final class NonZeros {
    interface Visitor {
        void visit(int row, int col, double value);
    }

    private NonZeros() {}

    static void forEach(Matrix matrix, int fromRow, int untilRow, Visitor visitor) {
        for (int r = fromRow; r < untilRow; r++) {
            if (matrix instanceof SparseMatrix sparse) {
                for (int entry = sparse.start(r); entry < sparse.end(r); entry++) {
                    visitNonZero(r, sparse.columns()[entry], sparse.values()[entry], visitor);
                }
            } else {
                for (int c = 0; c < matrix.cols(); c++) {
                    visitNonZero(r, c, matrix.get(r, c), visitor);
                }
            }
        }
    }

    private static void visitNonZero(int row, int col, double value, Visitor visitor) {
        if (value != 0) {
            visitor.visit(row, col, value);
        }
    }
}
