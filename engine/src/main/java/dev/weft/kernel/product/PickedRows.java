package dev.weft.kernel.product;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.Strips;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Weighted rows of a dense matrix where few weights are not zero, as in a mask. */
public final class PickedRows {
    /** For shorter rows, finding the weights costs about as much as the whole product. */
    private static final int LEAST_COLS = 16;

    private static final int ROWS_PER_PICK = 8;

    /** A vector that starts with many weights is given up early. */
    private static final int SPARE_PICKS = 64;

    private PickedRows() {}

    /** The sum as a row, or null if too many rows count. The vector may be a row or a column. */
    public static @Nullable DenseMatrix sum(DenseMatrix weights, DenseMatrix matrix, Workspace workspace) {
        if (matrix.cols() < LEAST_COLS || !Threshold.PICKED_ROWS.isReachedBy(matrix.cells())) {
            return null;
        }
        SparseMatrix.Builder picks = new SparseMatrix.Builder(1, matrix.rows(), 0);
        DenseMatrix line = weights.contiguous();
        double[] zeros = Strips.of(workspace).zeros;
        for (int row = 0, count = 0; row < matrix.rows(); ) {
            int at = line.offset() + row;
            int run = Math.min(Strips.CELLS, matrix.rows() - row);
            int skipped = Arrays.mismatch(line.array(), at, at + run, zeros, 0, run);
            if (skipped < 0) {
                row += run;
                continue;
            }
            row += skipped;
            if (++count > Math.min(matrix.rows(), row + SPARE_PICKS * ROWS_PER_PICK) / ROWS_PER_PICK) {
                return null;
            }
            picks.add(0, row++, line.array()[at + skipped]);
        }
        DenseMatrix sum = workspace.takeMatrix(1, matrix.cols());
        SparseDenseProduct.multiply(picks.build(), matrix, sum, workspace);
        return sum;
    }
}
