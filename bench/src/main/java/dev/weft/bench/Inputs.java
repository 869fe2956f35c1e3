package dev.weft.bench;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import java.util.SplittableRandom;

/** Seeded random operands. */
final class Inputs {
    private final SplittableRandom random = new SplittableRandom(1);

    DenseMatrix dense(int rows, int cols) {
        return new DenseMatrix(
                rows, cols, random.doubles((long) rows * cols, -1, 1).toArray());
    }

    /** Each row has one entry in each of {@code perRow} equal ranges of columns. */
    SparseMatrix sparse(int rows, int cols, int perRow) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(rows, cols, (long) rows * perRow);
        int range = cols / perRow;
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < perRow; i++) {
                builder.add(row, i * range + random.nextInt(range), random.nextDouble(-1, 1));
            }
        }
        return builder.build();
    }
}
