package dev.weft.io;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;

/** Refuses a size that a file claims but memory cannot hold, before anything is allocated for it. */
final class Allocation {
    /** A column's name, type and array. */
    private static final int BYTES_PER_FRAME_COLUMN = 96;

    private Allocation() {}

    static DenseMatrix dense(long rows, int cols, DataPath source) {
        require(Double.BYTES * (double) rows * cols, rows, cols, source);
        return new DenseMatrix((int) rows, cols, new double[Matrix.denseLength(rows, cols)]);
    }

    static void checkSparse(long rows, int cols, long entries, DataPath source) {
        if (rows > Matrix.MAX_STORED || entries > Matrix.MAX_STORED) {
            throw source.error("a matrix is limited to " + Matrix.MAX_STORED + " rows and non-zeros", "split the file");
        }
        require(2.0 * Integer.BYTES * rows + (Integer.BYTES + Double.BYTES) * (double) entries, rows, cols, source);
    }

    static void checkFrame(int rows, int cols, DataPath source) {
        require((Long.BYTES * (double) rows + BYTES_PER_FRAME_COLUMN) * cols, rows, cols, source);
    }

    /** The matrix, dense or sparse as {@link Matrix#prefersSparse} says. */
    static Matrix inBestFormat(DenseMatrix matrix) {
        return Matrix.prefersSparse(matrix.rows(), matrix.cols(), matrix.countNonZeros()) ? matrix.toSparse() : matrix;
    }

    private static void require(double bytes, long rows, int cols, DataPath source) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > 0.9 * heap) {
            throw source.error(
                    rows + " x " + cols + " cells need " + (long) (bytes / 1e6) + " MB, and the heap has "
                            + heap / 1_000_000 + " MB",
                    "check the size that the script, the sidecar or the file's header gives, or run with a larger heap");
        }
    }
}
