package dev.weft.io.file;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Figures;
import dev.weft.runtime.ScriptError;

/** Refuses a size that a file claims but memory cannot hold, before anything is allocated for it. */
public final class Allocation {
    /** A column's name, type and array. */
    private static final int BYTES_PER_FRAME_COLUMN = 96;

    public static final int MAX_LINE_CHARS = 1 << 28;

    private Allocation() {}

    public static DenseMatrix dense(long rows, int cols, DataPath source) {
        require(Double.BYTES * (double) rows * cols, rows, cols, source);
        return new DenseMatrix((int) rows, cols, new double[Matrix.denseLength(rows, cols)]);
    }

    public static void checkLimits(long rows, long entries, DataPath source) {
        if (rows > Matrix.MAX_STORED || entries > Matrix.MAX_STORED) {
            throw source.error("a matrix is limited to " + Matrix.MAX_STORED + " rows and non-zeros", "split the file");
        }
    }

    public static void checkSparse(long rows, int cols, long entries, DataPath source) {
        checkLimits(rows, entries, source);
        require(2.0 * Integer.BYTES * rows + (Integer.BYTES + Double.BYTES) * (double) entries, rows, cols, source);
    }

    public static void checkFrame(int rows, int cols, DataPath source) {
        require((Long.BYTES * (double) rows + BYTES_PER_FRAME_COLUMN) * cols, rows, cols, source);
    }

    /** The matrix, dense or sparse as {@link Matrix#prefersSparse} says. */
    public static Matrix inBestFormat(DenseMatrix matrix, Workspace workspace) {
        long nonZeros = NonZeros.count(matrix, workspace);
        if (!Matrix.prefersSparse(matrix.rows(), matrix.cols(), nonZeros)) {
            return matrix;
        }
        SparseMatrix.Builder builder = new SparseMatrix.Builder(matrix.rows(), matrix.cols(), nonZeros);
        for (int r = 0; r < matrix.rows(); r++) {
            workspace.poll();
            NonZeros.forEachStored(matrix, new Region(r, 0, 1, matrix.cols()), builder::add);
        }
        return builder.build();
    }

    /** What the content of gzip files may take, beside the value that is made from it. */
    public static long roomForText() {
        return Runtime.getRuntime().maxMemory() / 3;
    }

    /** In characters. Each thread holds a line a few times over. */
    public static int longestLine() {
        return (int) Math.min(MAX_LINE_CHARS, Runtime.getRuntime().maxMemory() / 32);
    }

    public static ScriptError outOfMemory(DataPath source) {
        return source.error(
                "its content does not fit in the heap of "
                        + Figures.megabytes(Runtime.getRuntime().maxMemory()),
                "run with a larger heap, or split the file");
    }

    private static void require(double bytes, long rows, int cols, DataPath source) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > 0.9 * heap) {
            throw source.error(
                    rows + " x " + cols + " cells need " + Figures.megabytes((long) bytes) + ", and the heap has "
                            + Figures.megabytes(heap),
                    "check the size that the script, the sidecar or the file's header gives, or run with a larger heap");
        }
    }
}
