package dev.weft.kernel.algebra;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.LineStatistics;
import java.util.Arrays;

/** Tells a matrix that is singular to working precision from one that is only badly scaled. */
final class Conditioning {
    /**
     * Relative to the cells it came from. With no smaller pivot a matrix is taken to be regular, which spares nearly all
     * the cost of a closer look.
     */
    private static final double LEAST_SAFE_PIVOT = 0x1p-26;

    /** From here on, a few roundings of the cells could make the matrix singular. */
    private static final double MOST_CONDITION = 0x1p50;

    private static final int MOST_POWERS = 32;

    private Conditioning() {}

    /** What each pivot of a matrix must exceed. Cells that are not finite spread by themselves, so there it is 0. */
    static double leastPivot(Matrix matrix) {
        double largest = CellTests.largestSize(matrix);
        return Double.isFinite(largest) ? LEAST_SAFE_PIVOT * largest : 0;
    }

    /** For factors with the pivots on their diagonal. One that has overflowed is not safe either. */
    static boolean hasSafePivots(DenseMatrix factors, double least) {
        for (int i = 0; i < Math.min(factors.rows(), factors.cols()); i++) {
            double pivot = factors.get(i, i);
            if (Math.abs(pivot) <= least || (least > 0 && !Double.isFinite(pivot))) {
                return false;
            }
        }
        return true;
    }

    /** For a Cholesky factor, whose pivots are the squares of its diagonal. */
    static boolean hasSafeRoots(DenseMatrix factor, Matrix square) {
        for (int i = 0; i < factor.rows(); i++) {
            if (!(factor.get(i, i) * factor.get(i, i) > LEAST_SAFE_PIVOT * square.get(i, i))) {
                return false;
            }
        }
        return true;
    }

    /**
     * The least condition number that any scaling of rows and columns gives is the spectral radius of |inverse| |square|
     * (Bauer, 1963). The power method bounds that from above.
     */
    static boolean isRegular(DenseMatrix square, DenseMatrix inverse, Workspace workspace) {
        double[] vector = new double[square.rows()];
        Arrays.fill(vector, 1);
        for (int power = 0; power < MOST_POWERS; power++) {
            workspace.poll();
            double[] next = sizesTimes(inverse, sizesTimes(square, vector));
            double bound = 0;
            double largest = LineStatistics.extreme(next, 0, next.length, -1);
            for (int i = 0; i < vector.length; i++) {
                bound = Math.max(bound, next[i] / vector[i]);
                vector[i] = Math.max(next[i] / largest, Double.MIN_NORMAL);
            }
            if (bound < MOST_CONDITION) {
                return true;
            }
        }
        return false;
    }

    /** For the triangle of a scaled tall matrix, whose rounding grows with the number of rows. */
    static boolean hasFullRank(DenseMatrix triangle, DenseMatrix inverse, int rows) {
        // Columns count as if they had one length.
        double[] lengths = new double[triangle.cols()];
        for (int c = 0; c < lengths.length; c++) {
            for (int r = 0; r <= c; r++) {
                lengths[c] = Math.hypot(lengths[c], triangle.get(r, c));
            }
        }
        double[] ones = new double[lengths.length];
        Arrays.fill(ones, 1);
        double[] sizes = sizesTimes(inverse, ones);
        double condition = 0;
        for (int r = 0; r < sizes.length; r++) {
            condition = Math.max(condition, lengths[r] * sizes[r]);
        }
        return condition < MOST_CONDITION / rows;
    }

    private static double[] sizesTimes(DenseMatrix matrix, double[] vector) {
        double[] product = new double[matrix.rows()];
        for (int r = 0; r < product.length; r++) {
            for (int c = 0; c < vector.length; c++) {
                product[r] += Math.abs(matrix.get(r, c)) * vector[c];
            }
        }
        return product;
    }
}
