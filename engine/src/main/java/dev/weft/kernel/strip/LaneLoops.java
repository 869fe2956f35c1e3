package dev.weft.kernel.strip;

import dev.weft.kernel.math.ExpLog;
import java.util.Arrays;

/**
 * The loops that the JIT cannot vectorise by itself, in plain Java. {@link VectorLaneLoops} gives the same bits.
 *
 * <p>Sums run in {@link #LANES} logical lanes, whatever the width of the machine's vectors.
 */
public class LaneLoops {
    public static final int LANES = 8;

    /** The positions in a table of what a comparison gives. */
    static final int UNORDERED = 0;

    static final int LESS = 1;
    static final int GREATER = 2;
    static final int EQUAL = LESS + GREATER;

    /** On strips. */
    void compare(double[] a, double[] b, double[] outcomes, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = outcomes[(a[i] <= b[i] ? LESS : 0) + (a[i] >= b[i] ? GREATER : 0)];
        }
    }

    /** On strips. */
    void select(double[] condition, double[] whenTrue, double[] whenFalse, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            double a = whenTrue[i];
            double b = whenFalse[i];
            out[i] = condition[i] != 0 ? a : b;
        }
    }

    /** Fills each row of a strip with its cell of a column. */
    void spread(double[] column, int at, int stride, double[] out, int rows, int cols) {
        for (int r = 0; r < rows; r++) {
            Arrays.fill(out, r * cols, (r + 1) * cols, column[at + r * stride]);
        }
    }

    /** Writes the lanes of each row, one row after another. The width is a positive multiple of the lane count. */
    public void sumLanes(double[] cells, int at, int stride, int rows, int width, double[] lanes) {
        for (int r = 0; r < rows; r++) {
            for (int lane = 0; lane < LANES; lane += 4) {
                int start = at + r * stride + lane;
                double first = cells[start];
                double second = cells[start + 1];
                double third = cells[start + 2];
                double fourth = cells[start + 3];
                for (int i = start + LANES; i < start + width; i += LANES) {
                    first += cells[i];
                    second += cells[i + 1];
                    third += cells[i + 2];
                    fourth += cells[i + 3];
                }
                lanes[r * LANES + lane] = first;
                lanes[r * LANES + lane + 1] = second;
                lanes[r * LANES + lane + 2] = third;
                lanes[r * LANES + lane + 3] = fourth;
            }
        }
    }

    /** As {@link #sumLanes}, and the same of the sizes of the cells. */
    public void sumLanesAndSizes(
            double[] cells, int at, int stride, int rows, int width, double[] lanes, double[] sizes) {
        for (int r = 0; r < rows; r++) {
            for (int lane = 0; lane < LANES; lane += 2) {
                int start = at + r * stride + lane;
                double first = cells[start];
                double second = cells[start + 1];
                double firstSize = Math.abs(first);
                double secondSize = Math.abs(second);
                for (int i = start + LANES; i < start + width; i += LANES) {
                    first += cells[i];
                    second += cells[i + 1];
                    firstSize += Math.abs(cells[i]);
                    secondSize += Math.abs(cells[i + 1]);
                }
                lanes[r * LANES + lane] = first;
                lanes[r * LANES + lane + 1] = second;
                sizes[r * LANES + lane] = firstSize;
                sizes[r * LANES + lane + 1] = secondSize;
            }
        }
    }

    /** The least cell of each row if the sign is 1, the greatest if it is -1. */
    public void extremes(double[] cells, int at, int stride, int rows, int cols, double sign, double[] out, int outAt) {
        for (int r = 0; r < rows; r++) {
            out[outAt + r] = LineStatistics.extreme(cells, at + r * stride, cols, sign);
        }
    }

    /**
     * Adds to three runs of lanes: the deviations of x from its centre, those of y, and their products. The count is a
     * multiple of the lane count.
     */
    void deviations(double[] x, int xAt, double xCentre, double[] y, int yAt, double yCentre, int n, double[] lanes) {
        for (int lane = 0; lane < LANES; lane++) {
            double xSum = 0;
            double ySum = 0;
            double productSum = 0;
            for (int i = lane; i < n; i += LANES) {
                double dx = x[xAt + i] - xCentre;
                double dy = y[yAt + i] - yCentre;
                xSum += dx;
                ySum += dy;
                productSum += dx * dy;
            }
            lanes[lane] += xSum;
            lanes[LANES + lane] += ySum;
            lanes[2 * LANES + lane] += productSum;
        }
    }

    /** The last stage of {@code exp}, on strips. Returns the exponents' ranks, which tell whether it was enough. */
    long scale(double[] mantissas, double[] exponents, double[] out, int from, int n) {
        long ranks = 0;
        for (int i = from; i < n; i++) {
            ranks |= ExpLog.rank(ExpLog.exponentIn(exponents[i]));
            out[i] = ExpLog.scaleModerately(mantissas[i], exponents[i]);
        }
        return ranks;
    }

    /** The first stage of {@code log}, on strips. Returns the exponents' ranks; unless moderate, some parts mean nothing. */
    long split(double[] a, double[] mantissas, double[] exponents, int from, int n) {
        long ranks = 0;
        for (int i = from; i < n; i++) {
            long bits = Double.doubleToRawLongBits(a[i]);
            ranks |= ExpLog.rank(ExpLog.exponent(bits));
            exponents[i] = ExpLog.exponent(bits);
            mantissas[i] = ExpLog.mantissa(bits);
        }
        return ranks;
    }
}
