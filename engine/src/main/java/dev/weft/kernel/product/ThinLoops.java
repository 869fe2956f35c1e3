package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.DOT_LANES;
import static dev.weft.kernel.product.ProductLoops.DOT_ROWS;
import static dev.weft.kernel.product.ProductLoops.EXACT;
import static dev.weft.kernel.product.ProductLoops.LANES;
import static dev.weft.kernel.product.ProductLoops.SPECIES;
import static dev.weft.kernel.product.ProductLoops.TILE_COLS;

import jdk.incubator.vector.DoubleVector;

/**
 * The vector loops of products with a thin right side, which has a lane for each column. Each column gets the bits that
 * it would get alone. They follow the rules of {@link ProductLoops}.
 */
final class ThinLoops {
    /** One running sum of each dot product of a tile. */
    private static final int TILE_CELLS = DOT_ROWS * TILE_COLS;

    static final int RUNNING_SUMS = DOT_LANES * TILE_CELLS;

    private ThinLoops() {}

    /**
     * Takes some steps of the dot products of a few rows with the columns of a panel, as {@link ProductLoops#dots} does
     * for one column. The panel has the factors of all steps for the first running sum, then for the second, and so on.
     *
     * @param rows from 1 to {@link ProductLoops#DOT_ROWS}
     * @param lastAt where the last terms of the first row start
     * @param from the running sums so far
     */
    static void dots(
            int rows,
            int steps,
            double[] a,
            int aAt,
            int lastAt,
            int aStep,
            double[] panel,
            int panelAt,
            double[] from,
            double[] sums) {
        int step1 = Math.min(1, rows - 1) * aStep;
        int step2 = Math.min(2, rows - 1) * aStep;
        int step3 = (rows - 1) * aStep;
        for (int lane = 0; lane < DOT_LANES; lane++) {
            int sumsAt = lane * TILE_CELLS;
            DoubleVector left0 = DoubleVector.fromArray(SPECIES, from, sumsAt);
            DoubleVector right0 = DoubleVector.fromArray(SPECIES, from, sumsAt + LANES);
            DoubleVector left1 = DoubleVector.fromArray(SPECIES, from, sumsAt + 2 * LANES);
            DoubleVector right1 = DoubleVector.fromArray(SPECIES, from, sumsAt + 3 * LANES);
            DoubleVector left2 = DoubleVector.fromArray(SPECIES, from, sumsAt + 4 * LANES);
            DoubleVector right2 = DoubleVector.fromArray(SPECIES, from, sumsAt + 5 * LANES);
            DoubleVector left3 = DoubleVector.fromArray(SPECIES, from, sumsAt + 6 * LANES);
            DoubleVector right3 = DoubleVector.fromArray(SPECIES, from, sumsAt + 7 * LANES);
            int next = aAt + lane;
            int last = lastAt + lane;
            int panelEnd = panelAt + steps * TILE_COLS;
            do {
                int at = Math.min(next, last);
                DoubleVector bLeft = EXACT.cast(DoubleVector.fromArray(SPECIES, panel, panelAt));
                DoubleVector bRight = EXACT.cast(DoubleVector.fromArray(SPECIES, panel, panelAt + LANES));
                DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[at]));
                left0 = factor.fma(bLeft, EXACT.cast(left0));
                right0 = factor.fma(bRight, EXACT.cast(right0));
                factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[at + step1]));
                left1 = factor.fma(bLeft, EXACT.cast(left1));
                right1 = factor.fma(bRight, EXACT.cast(right1));
                factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[at + step2]));
                left2 = factor.fma(bLeft, EXACT.cast(left2));
                right2 = factor.fma(bRight, EXACT.cast(right2));
                factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[at + step3]));
                left3 = factor.fma(bLeft, EXACT.cast(left3));
                right3 = factor.fma(bRight, EXACT.cast(right3));
                next += DOT_LANES;
                panelAt += TILE_COLS;
            } while (panelAt != panelEnd);
            EXACT.cast(left0).intoArray(sums, sumsAt);
            EXACT.cast(right0).intoArray(sums, sumsAt + LANES);
            EXACT.cast(left1).intoArray(sums, sumsAt + 2 * LANES);
            EXACT.cast(right1).intoArray(sums, sumsAt + 3 * LANES);
            EXACT.cast(left2).intoArray(sums, sumsAt + 4 * LANES);
            EXACT.cast(right2).intoArray(sums, sumsAt + 5 * LANES);
            EXACT.cast(left3).intoArray(sums, sumsAt + 6 * LANES);
            EXACT.cast(right3).intoArray(sums, sumsAt + 7 * LANES);
        }
    }

    /** Adds up the running sums of a tile in the order of {@code sumOfLanes}, and stores its rows one after another. */
    static void fold(double[] sums, double[] c, int cAt) {
        DoubleVector zero = EXACT.cast(DoubleVector.broadcast(SPECIES, 0.0));
        int at = 0;
        do {
            DoubleVector sum0 = EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at))
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 4 * TILE_CELLS)));
            DoubleVector sum1 = EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + TILE_CELLS))
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 5 * TILE_CELLS)));
            DoubleVector sum2 = EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 2 * TILE_CELLS))
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 6 * TILE_CELLS)));
            DoubleVector sum3 = EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 3 * TILE_CELLS))
                    .add(EXACT.cast(DoubleVector.fromArray(SPECIES, sums, at + 7 * TILE_CELLS)));
            DoubleVector even = EXACT.cast(sum0).add(EXACT.cast(sum2));
            DoubleVector odd = EXACT.cast(sum1).add(EXACT.cast(sum3));
            EXACT.cast(zero.add(EXACT.cast(EXACT.cast(even).add(EXACT.cast(odd)))))
                    .intoArray(c, cAt + at);
            at += LANES;
        } while (at != TILE_CELLS);
    }

    /**
     * Sets some cells of a row of {@code c} to the sum of rows of {@code b}, each times its entry of a sparse row.
     *
     * @param cols from {@link ProductLoops#LANES} to {@link ProductLoops#TILE_COLS}
     * @param end greater than {@code start}
     */
    static void gather(
            int cols,
            double[] values,
            int[] columns,
            int start,
            int end,
            double[] b,
            int bAt,
            int bStep,
            double[] c,
            int cAt) {
        int right = cols - LANES;
        DoubleVector leftSum = EXACT.cast(DoubleVector.broadcast(SPECIES, 0.0));
        DoubleVector rightSum = leftSum;
        int entry = start;
        do {
            int at = bAt + columns[entry] * bStep;
            DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, values[entry]));
            leftSum = factor.fma(EXACT.cast(DoubleVector.fromArray(SPECIES, b, at)), EXACT.cast(leftSum));
            rightSum = factor.fma(EXACT.cast(DoubleVector.fromArray(SPECIES, b, at + right)), EXACT.cast(rightSum));
        } while (++entry != end);
        EXACT.cast(leftSum).intoArray(c, cAt);
        EXACT.cast(rightSum).intoArray(c, cAt + right);
    }

    /** The reverse of {@link #gather}: for each entry, adds a multiple of some cells of {@code b} to its row of {@code c}. */
    static void scatter(
            int cols,
            double[] values,
            int[] columns,
            int start,
            int end,
            double[] b,
            int bAt,
            double[] c,
            int cAt,
            int cStep) {
        int right = cols - LANES;
        DoubleVector bLeft = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt));
        DoubleVector bRight = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt + right));
        int entry = start;
        do {
            int at = cAt + columns[entry] * cStep;
            DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, values[entry]));
            DoubleVector leftSum = factor.fma(bLeft, EXACT.cast(DoubleVector.fromArray(SPECIES, c, at)));
            DoubleVector rightSum = factor.fma(bRight, EXACT.cast(DoubleVector.fromArray(SPECIES, c, at + right)));
            EXACT.cast(leftSum).intoArray(c, at);
            EXACT.cast(rightSum).intoArray(c, at + right);
        } while (++entry != end);
    }
}
