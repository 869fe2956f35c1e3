package dev.weft.data;

import java.io.Serializable;

/**
 * All that a plan may know of a matrix without its cells.
 *
 * @param sparseEntries how many cells it stores if it is sparse, or {@link #DENSE}
 */
public record MatrixShape(int rows, int cols, long sparseEntries) implements Serializable {
    public static final long DENSE = -1;

    public MatrixShape {
        if (rows < 0 || cols < 0 || sparseEntries < DENSE) {
            throw new IllegalArgumentException("no matrix has the shape " + rows + " x " + cols);
        }
    }

    public static MatrixShape of(Matrix matrix) {
        return new MatrixShape(matrix.rows(), matrix.cols(), matrix.sparseEntries());
    }

    /** @param stored the non-zeros and the cells that hold -0.0 */
    public static MatrixShape inBestFormat(int rows, int cols, long nonZeros, long stored) {
        return new MatrixShape(rows, cols, Matrix.prefersSparse(rows, cols, nonZeros) ? stored : DENSE);
    }

    /** What such a matrix takes in memory. */
    public double bytes() {
        return sparseEntries == DENSE
                ? (double) rows * cols * Double.BYTES
                : (double) sparseEntries * (Double.BYTES + Integer.BYTES) + 2.0 * Integer.BYTES * rows;
    }

    public Region whole() {
        return new Region(0, 0, rows, cols);
    }
}
