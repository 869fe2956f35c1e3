package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;

/** Matrices made from a few numbers. */
public final class Fills {
    /** Past this size, a fresh array that the JVM has zeroed beats the chance of a spare one. */
    private static final int MOST_REFILLED_ZEROS = 1 << 20;

    private Fills() {}

    public static Matrix constant(int rows, int cols, double value, Workspace workspace) {
        if (Double.doubleToRawLongBits(value) == 0 && (long) rows * cols > MOST_REFILLED_ZEROS) {
            return Matrix.zeros(rows, cols);
        }
        return dense(rows, cols, value, workspace);
    }

    static DenseMatrix dense(int rows, int cols, double value, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(rows, cols);
        double[] cells = result.array();
        Stretches.forEach(cells.length, 1, workspace, (from, until) -> Arrays.fill(cells, from, until, value));
        return result;
    }

    /** How many values {@link #sequence} gives, or -1 if the step never leads from one end to the other. */
    public static long sequenceLength(double from, double to, double step) {
        boolean finite = Double.isFinite(from) && Double.isFinite(to) && Double.isFinite(step);
        if (!finite || step == 0 || (step > 0 ? from > to : from < to)) {
            return -1;
        }
        double steps = from == to ? 0 : Math.floor(to / step - from / step);
        double next = from + (steps + 1) * step;
        boolean oneMore = from != to && (step > 0 ? next <= to : next >= to);
        return Double.isNaN(steps) ? Long.MAX_VALUE : (long) (steps + (oneMore ? 2 : 1));
    }

    public static Matrix sequence(double from, double to, double step, Workspace workspace) {
        long length = sequenceLength(from, to, step);
        if (length < 0) {
            throw new ScriptError(
                    "seq cannot go from " + from + " to " + to + " with a step of " + step,
                    "give finite numbers, and a step that is not zero and points toward the end");
        }
        DenseMatrix result = workspace.takeMatrix(Matrix.denseLength(length, 1), 1);
        double[] cells = result.array();
        Stretches.forEach(cells.length, 1, workspace, (first, until) -> count(cells, first, until, from, step));
        return result;
    }

    private static void count(double[] cells, int first, int until, double from, double step) {
        for (int i = first; i < until; i++) {
            cells[i] = from + i * step;
        }
    }
}
