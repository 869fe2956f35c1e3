package dev.weft.kernel.strip;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.generated.LoopOperands;
import org.jspecify.annotations.Nullable;

/** One thread's scratch for cell-wise work: arrays small enough that a few stay in the first-level cache. */
public final class Strips implements Workspace.Scratch {
    public static final int CELLS = 1024;

    /**
     * Leaves room for a vector to run over the end. With its header such an array fills whole cache lines, so strips
     * that are allocated together are aligned alike, and a loop that aligns one aligns all.
     */
    private static final int LENGTH = CELLS + 14;

    /** From this width on, the JDK fills a row as fast as a vector loop. */
    private static final int LEAST_FILLED_COLS = 48;

    /** Free for any loop to overwrite. */
    public final double[] spare = new double[LENGTH];

    public final double[] secondSpare = new double[LENGTH];
    final double[] thirdSpare = new double[LENGTH];
    final double[] fourthSpare = new double[LENGTH];
    public final double[] zeros = new double[LENGTH];
    public final double[] totals = new double[LENGTH];
    public final double[] errors = new double[LENGTH];
    private double[][] slots = newSlots(4);

    /** Keeps the JIT from dropping the reads of a {@link Prefetch}. */
    long prefetched;

    /** What this thread has done since it last told a {@link ProgramChooser}. */
    long uncreditedWork;

    private @Nullable LoopOperands loopOperands;

    public final LoopChooser loops = new LoopChooser();
    public final SingleSteps singleSteps = new SingleSteps();

    public static Strips of(Workspace workspace) {
        return workspace.scratch() instanceof Strips strips ? strips : workspace.keep(new Strips());
    }

    /** At least this many strips, holding anything. */
    double[][] slots(int count) {
        if (slots.length < count) {
            slots = newSlots(2 * count);
        }
        return slots;
    }

    LoopOperands loopOperands() {
        if (loopOperands == null) {
            loopOperands = new LoopOperands();
        }
        return loopOperands;
    }

    /** How many rows of this width go into one strip; a wider row is cut into pieces. */
    public static int rowsPerStrip(int cols) {
        return Math.max(1, CELLS / cols);
    }

    private static double[][] newSlots(int count) {
        double[][] slots = new double[count][];
        for (int i = 0; i < count; i++) {
            slots[i] = new double[LENGTH];
        }
        return slots;
    }

    /** Copies a block of a matrix into a strip, repeating a vector to fill it. */
    void load(Matrix source, int row, int col, int rows, int cols, double[] strip) {
        if (!(source instanceof DenseMatrix dense)) {
            for (int r = 0; r < rows; r++) {
                source.readRow(row + r, col, cols, strip, r * cols);
            }
            return;
        }
        int stride = dense.rows() == 1 ? 0 : dense.stride();
        int at = dense.offset() + row * stride;
        if (dense.cols() == 1 && (cols > 1 || col > 0)) {
            loops.choose(LoopChooser.Loop.SPREAD, cols < LEAST_FILLED_COLS ? rows * cols : 0)
                    .spread(dense.array(), at, stride, strip, rows, cols);
        } else if (stride == 0) {
            System.arraycopy(dense.array(), at + col, strip, 0, cols);
            for (int done = cols; done < rows * cols; done *= 2) {
                System.arraycopy(strip, 0, strip, done, Math.min(done, rows * cols - done));
            }
        } else {
            copy(dense.array(), at + col, stride, strip, 0, cols, rows, cols);
        }
    }

    static void store(double[] strip, DenseMatrix target, int row, int col, int rows, int cols) {
        copy(
                strip,
                0,
                cols,
                target.array(),
                target.offset() + row * target.stride() + col,
                target.stride(),
                rows,
                cols);
    }

    private static void copy(
            double[] from, int at, int stride, double[] to, int toAt, int toStride, int rows, int cols) {
        if (rows == 1 || (stride == cols && toStride == cols)) {
            System.arraycopy(from, at, to, toAt, rows * cols);
        } else if (cols == 1) {
            copyColumn(from, at, stride, to, toAt, toStride, rows);
        } else {
            copyRows(from, at, stride, to, toAt, toStride, rows, cols);
        }
    }

    private static void copyColumn(double[] from, int at, int stride, double[] to, int toAt, int toStride, int rows) {
        for (int r = 0; r < rows; r++) {
            to[toAt + r * toStride] = from[at + r * stride];
        }
    }

    private static void copyRows(
            double[] from, int at, int stride, double[] to, int toAt, int toStride, int rows, int cols) {
        for (int r = 0; r < rows; r++) {
            System.arraycopy(from, at + r * stride, to, toAt + r * toStride, cols);
        }
    }
}
