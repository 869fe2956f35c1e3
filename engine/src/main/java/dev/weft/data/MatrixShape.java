package dev.weft.data;

/**
 * All that a plan may know of a matrix without its cells.
 *
 * @param sparseEntries how many cells it stores if it is sparse, or {@link #DENSE}
 */
public record MatrixShape(int rows, int cols, long sparseEntries) {
    public static final long DENSE = -1;

    public MatrixShape {
        if (rows < 0 || cols < 0 || sparseEntries < DENSE) {
            throw new IllegalArgumentException("no matrix has the shape " + rows + " x " + cols);
        }
    }

    public static MatrixShape of(Matrix matrix) {
        return new MatrixShape(matrix.rows(), matrix.cols(), matrix.sparseEntries());
    }

    public Region whole() {
        return new Region(0, 0, rows, cols);
    }
}
