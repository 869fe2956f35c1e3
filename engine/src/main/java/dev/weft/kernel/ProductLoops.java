package dev.weft.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops of all products.
 *
 * <p>Vector code is a hundred times slower until C2 has compiled it, so these loops are few and serve every shape. They
 * have no branch that a new shape could take for the first time, which would discard the compiled code. At an edge they
 * repeat the last row, or slide the last vector back over its neighbour: the repeated lanes load, compute and store the
 * same values, so there are neither masks nor tails.
 */
final class ProductLoops {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    static final int LANES = SPECIES.length();
    static final int TILE_ROWS = 6;
    static final int TILE_COLS = 2 * LANES;
    static final int STRIP_COLS = 4 * LANES;
    static final int DOT_ROWS = 4;

    /** How many running sums a dot product has, whatever the machine's vectors hold. */
    static final int DOT_LANES = 8;

    private ProductLoops() {}

    /**
     * Sets a tile of {@code c} to a tile of {@code from} plus {@code a} times {@code b}. Twelve sums keep two FMA units
     * busy and, with their operands, still fit sixteen registers.
     *
     * @param rows from 1 to {@link #TILE_ROWS}
     * @param cols from {@link #LANES} to {@link #TILE_COLS}
     * @param depth at least 1
     */
    static void tile(
            int rows, int cols, int depth,
            double[] a, int aAt, int aRowStep, int aDepthStep,
            double[] b, int bAt, int bStep,
            double[] from, int fromAt, int fromStep,
            double[] c, int cAt, int cStep) {
        int right = cols - LANES;
        int row1 = Math.min(1, rows - 1);
        int row2 = Math.min(2, rows - 1);
        int row3 = Math.min(3, rows - 1);
        int row4 = Math.min(4, rows - 1);
        int row5 = rows - 1;
        DoubleVector left0 = DoubleVector.fromArray(SPECIES, from, fromAt);
        DoubleVector right0 = DoubleVector.fromArray(SPECIES, from, fromAt + right);
        DoubleVector left1 = DoubleVector.fromArray(SPECIES, from, fromAt + row1 * fromStep);
        DoubleVector right1 = DoubleVector.fromArray(SPECIES, from, fromAt + row1 * fromStep + right);
        DoubleVector left2 = DoubleVector.fromArray(SPECIES, from, fromAt + row2 * fromStep);
        DoubleVector right2 = DoubleVector.fromArray(SPECIES, from, fromAt + row2 * fromStep + right);
        DoubleVector left3 = DoubleVector.fromArray(SPECIES, from, fromAt + row3 * fromStep);
        DoubleVector right3 = DoubleVector.fromArray(SPECIES, from, fromAt + row3 * fromStep + right);
        DoubleVector left4 = DoubleVector.fromArray(SPECIES, from, fromAt + row4 * fromStep);
        DoubleVector right4 = DoubleVector.fromArray(SPECIES, from, fromAt + row4 * fromStep + right);
        DoubleVector left5 = DoubleVector.fromArray(SPECIES, from, fromAt + row5 * fromStep);
        DoubleVector right5 = DoubleVector.fromArray(SPECIES, from, fromAt + row5 * fromStep + right);
        int bEnd = bAt + depth * bStep;
        do {
            DoubleVector bLeft = DoubleVector.fromArray(SPECIES, b, bAt);
            DoubleVector bRight = DoubleVector.fromArray(SPECIES, b, bAt + right);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, a[aAt]);
            left0 = factor.fma(bLeft, left0);
            right0 = factor.fma(bRight, right0);
            factor = DoubleVector.broadcast(SPECIES, a[aAt + row1 * aRowStep]);
            left1 = factor.fma(bLeft, left1);
            right1 = factor.fma(bRight, right1);
            factor = DoubleVector.broadcast(SPECIES, a[aAt + row2 * aRowStep]);
            left2 = factor.fma(bLeft, left2);
            right2 = factor.fma(bRight, right2);
            factor = DoubleVector.broadcast(SPECIES, a[aAt + row3 * aRowStep]);
            left3 = factor.fma(bLeft, left3);
            right3 = factor.fma(bRight, right3);
            factor = DoubleVector.broadcast(SPECIES, a[aAt + row4 * aRowStep]);
            left4 = factor.fma(bLeft, left4);
            right4 = factor.fma(bRight, right4);
            factor = DoubleVector.broadcast(SPECIES, a[aAt + row5 * aRowStep]);
            left5 = factor.fma(bLeft, left5);
            right5 = factor.fma(bRight, right5);
            aAt += aDepthStep;
            bAt += bStep;
        } while (bAt != bEnd);
        left0.intoArray(c, cAt);
        right0.intoArray(c, cAt + right);
        left1.intoArray(c, cAt + row1 * cStep);
        right1.intoArray(c, cAt + row1 * cStep + right);
        left2.intoArray(c, cAt + row2 * cStep);
        right2.intoArray(c, cAt + row2 * cStep + right);
        left3.intoArray(c, cAt + row3 * cStep);
        right3.intoArray(c, cAt + row3 * cStep + right);
        left4.intoArray(c, cAt + row4 * cStep);
        right4.intoArray(c, cAt + row4 * cStep + right);
        left5.intoArray(c, cAt + row5 * cStep);
        right5.intoArray(c, cAt + row5 * cStep + right);
    }

    /**
     * Adds {@code depth} rows of {@code b}, each times its weight, to a strip of {@code c}.
     *
     * @param cols from {@link #LANES} to {@link #STRIP_COLS}
     * @param depth at least 1
     */
    static void strip(
            int cols, int depth, double[] weights, int weightAt, int weightStep,
            double[] b, int bAt, int bStep, double[] c, int cAt) {
        int col3 = cols - LANES;
        int col2 = Math.min(2 * LANES, col3);
        int col1 = Math.min(LANES, col3);
        DoubleVector sum0 = DoubleVector.fromArray(SPECIES, c, cAt);
        DoubleVector sum1 = DoubleVector.fromArray(SPECIES, c, cAt + col1);
        DoubleVector sum2 = DoubleVector.fromArray(SPECIES, c, cAt + col2);
        DoubleVector sum3 = DoubleVector.fromArray(SPECIES, c, cAt + col3);
        int bEnd = bAt + depth * bStep;
        do {
            DoubleVector weight = DoubleVector.broadcast(SPECIES, weights[weightAt]);
            sum0 = DoubleVector.fromArray(SPECIES, b, bAt).fma(weight, sum0);
            sum1 = DoubleVector.fromArray(SPECIES, b, bAt + col1).fma(weight, sum1);
            sum2 = DoubleVector.fromArray(SPECIES, b, bAt + col2).fma(weight, sum2);
            sum3 = DoubleVector.fromArray(SPECIES, b, bAt + col3).fma(weight, sum3);
            weightAt += weightStep;
            bAt += bStep;
        } while (bAt != bEnd);
        sum0.intoArray(c, cAt);
        sum1.intoArray(c, cAt + col1);
        sum2.intoArray(c, cAt + col2);
        sum3.intoArray(c, cAt + col3);
    }

    /**
     * Takes one vector's share of the running sums of {@link #DOT_ROWS} dot products with {@code x}: a vector of terms
     * out of every {@link #DOT_LANES}. The sums of successive rows go {@link #DOT_LANES} apart.
     *
     * @param rows from 1 to {@link #DOT_ROWS}
     * @param depth a positive multiple of {@link #DOT_LANES}
     */
    static void dots(
            int rows, int depth, double[] a, int aAt, int aStep, double[] x, int xAt, double[] sums, int sumsAt) {
        int row1 = Math.min(1, rows - 1) * aStep;
        int row2 = Math.min(2, rows - 1) * aStep;
        int row3 = (rows - 1) * aStep;
        DoubleVector sum0 = DoubleVector.broadcast(SPECIES, 0.0);
        DoubleVector sum1 = sum0;
        DoubleVector sum2 = sum0;
        DoubleVector sum3 = sum0;
        int xEnd = xAt + depth;
        do {
            DoubleVector factor = DoubleVector.fromArray(SPECIES, x, xAt);
            sum0 = DoubleVector.fromArray(SPECIES, a, aAt).fma(factor, sum0);
            sum1 = DoubleVector.fromArray(SPECIES, a, aAt + row1).fma(factor, sum1);
            sum2 = DoubleVector.fromArray(SPECIES, a, aAt + row2).fma(factor, sum2);
            sum3 = DoubleVector.fromArray(SPECIES, a, aAt + row3).fma(factor, sum3);
            aAt += DOT_LANES;
            xAt += DOT_LANES;
        } while (xAt != xEnd);
        sum0.intoArray(sums, sumsAt);
        sum1.intoArray(sums, sumsAt + DOT_LANES);
        sum2.intoArray(sums, sumsAt + 2 * DOT_LANES);
        sum3.intoArray(sums, sumsAt + 3 * DOT_LANES);
    }

    /** Adds {@code weight} times a row of {@code b} to a row of {@code c}; {@code cols} is a positive multiple of the lanes. */
    static void addScaled(int cols, double weight, double[] b, int bAt, double[] c, int cAt) {
        DoubleVector factor = DoubleVector.broadcast(SPECIES, weight);
        int cEnd = cAt + cols;
        do {
            DoubleVector.fromArray(SPECIES, b, bAt).fma(factor, DoubleVector.fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
            bAt += LANES;
            cAt += LANES;
        } while (cAt != cEnd);
    }

    /** How many of the remaining columns to take next: up to {@code most}, but never leaving less than a vector. */
    static int nextWidth(int remaining, int most) {
        return remaining <= most ? remaining : Math.min(most, remaining - LANES);
    }
}
