package dev.weft.kernel;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;

/** Looks through the stored cells of a matrix for those that need care. */
public final class CellTests {
    /** No sum of the fourth powers of smaller cells overflows. */
    private static final double HUGE = 0x1p240;

    private CellTests() {}

    public static boolean areFinite(Matrix matrix) {
        return hasFiniteSum(stored(matrix)) || areWithin(matrix, 0, Double.MAX_VALUE, true);
    }

    /** Every sparse product asks, and adding the cells up is quicker than testing each. */
    private static boolean hasFiniteSum(DenseMatrix cells) {
        if (!cells.isContiguous()) {
            return false;
        }
        double[] array = cells.array();
        int at = cells.offset();
        int end = at + (int) cells.cells();
        double sum = 0;
        for (; at + 4 <= end; at += 4) {
            sum += (array[at] + array[at + 1]) + (array[at + 2] + array[at + 3]);
        }
        for (; at < end; at++) {
            sum += array[at];
        }
        return Double.isFinite(sum);
    }

    public static boolean areFiniteAndNotZero(Matrix matrix) {
        return areWithin(matrix, Double.MIN_VALUE, Double.MAX_VALUE, true);
    }

    /** Whether none is zero, or has lost digits by underflow, or is not finite. */
    public static boolean areNormal(Matrix matrix) {
        return areWithin(matrix, Double.MIN_NORMAL, Double.MAX_VALUE, true);
    }

    /** Whether no product of two such cells overflows or underflows. */
    public static boolean areModerate(Matrix matrix) {
        return !hasHuge(matrix) && areWithin(matrix, Double.MIN_VALUE, 1 / HUGE, false);
    }

    public static boolean hasHuge(Matrix matrix) {
        return !areWithin(matrix, HUGE, Double.MAX_VALUE, false);
    }

    /** NaN if a cell is. */
    public static double largestSize(Matrix matrix) {
        DenseMatrix cells = stored(matrix).contiguous();
        int count = (int) cells.cells();
        double largest = 0;
        for (int at = cells.offset(); at < cells.offset() + count; at++) {
            double size = Math.abs(cells.array()[at]);
            largest = size <= largest ? largest : Math.max(largest, size);
        }
        return largest;
    }

    /** Whether the size of each stored cell lies within the bounds or, if not {@code inside}, that of none. */
    private static boolean areWithin(Matrix matrix, double least, double most, boolean inside) {
        DenseMatrix cells = stored(matrix);
        int lines = cells.isContiguous() ? 1 : cells.rows();
        int length = cells.isContiguous() ? (int) cells.cells() : cells.cols();
        double[] array = cells.array();
        for (int line = 0; line < lines; line++) {
            for (int at = cells.offset() + line * cells.stride(), end = at + length; at < end; at++) {
                double size = Math.abs(array[at]);
                if ((size >= least && size <= most) != inside) {
                    return false;
                }
            }
        }
        return true;
    }

    public static DenseMatrix stored(Matrix matrix) {
        return matrix instanceof SparseMatrix sparse ? sparse.storedCells() : matrix.toDense();
    }
}
