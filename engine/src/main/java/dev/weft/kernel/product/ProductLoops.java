package dev.weft.kernel.product;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector loops of products.
 *
 * <p>Vector code is a hundred times slower until C2 has compiled it, so these loops are few and serve every shape.
 * They have no branch that a new shape could take for the first time, which would discard the compiled code. At an edge
 * they repeat a row, or slide the last vector back over its neighbour, so there are neither masks nor tails.
 *
 * <p>A tile has twelve sums, which keep two FMA units busy and, with their operands, still fit sixteen registers. It
 * comes in two layouts because C2 drops bounds checks only where a step is constant; one loop with variable steps for
 * both is a quarter slower.
 */
public final class ProductLoops {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    /**
     * Casting every operand to this class lets C2 keep it in a register. C2 would otherwise learn the class from the
     * profiles of the JDK's own methods, and if those were still immature, the loop would box its vectors for good.
     */
    static final Class<? extends DoubleVector> EXACT = SPECIES.vectorType().asSubclass(DoubleVector.class);

    static final int LANES = SPECIES.length();
    static final int TILE_ROWS = 6;

    /** C2 loads all of that tile's factors ahead, and six of them overflow the sixteen registers of AVX2. */
    static final int TILE_ROWS_FROM_ROWS = LANES == 4 ? 4 : TILE_ROWS;

    static final int TILE_COLS = 2 * LANES;
    static final int STRIP_COLS = 4 * LANES;
    static final int DOT_ROWS = 4;

    /** How many running sums a dot product has, whatever the machine's vectors hold. */
    static final int DOT_LANES = 8;

    private ProductLoops() {}

    /** The table of operators takes longest to initialise. */
    public static void prepare() {
        DoubleVector zero = DoubleVector.zero(SPECIES);
        zero.fma(zero, zero).intoArray(new double[LANES], 0);
    }

    /**
     * Sets a tile of {@code c} to a tile of {@code from} plus {@code a} times a panel, whose rows are {@link #TILE_COLS}
     * apart. The cells in a row of {@code a} are neighbours.
     *
     * @param rows from 1 to {@link #TILE_ROWS_FROM_ROWS}
     * @param cols from {@link #LANES} to {@link #TILE_COLS}
     */
    static void tileFromRows(
            int rows,
            int cols,
            int depth,
            double[] a,
            int aAt,
            int aStep,
            double[] panel,
            int panelAt,
            double[] from,
            int fromAt,
            int fromStep,
            double[] c,
            int cAt,
            int cStep) {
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
        for (int k = 0; k < depth; k++) {
            DoubleVector bLeft = EXACT.cast(DoubleVector.fromArray(SPECIES, panel, panelAt + k * TILE_COLS));
            DoubleVector bRight = EXACT.cast(DoubleVector.fromArray(SPECIES, panel, panelAt + right + k * TILE_COLS));
            DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + k]));
            left0 = factor.fma(bLeft, EXACT.cast(left0));
            right0 = factor.fma(bRight, EXACT.cast(right0));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + row1 * aStep + k]));
            left1 = factor.fma(bLeft, EXACT.cast(left1));
            right1 = factor.fma(bRight, EXACT.cast(right1));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + row2 * aStep + k]));
            left2 = factor.fma(bLeft, EXACT.cast(left2));
            right2 = factor.fma(bRight, EXACT.cast(right2));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + row3 * aStep + k]));
            left3 = factor.fma(bLeft, EXACT.cast(left3));
            right3 = factor.fma(bRight, EXACT.cast(right3));
            if (TILE_ROWS_FROM_ROWS == TILE_ROWS) {
                factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + row4 * aStep + k]));
                left4 = factor.fma(bLeft, EXACT.cast(left4));
                right4 = factor.fma(bRight, EXACT.cast(right4));
                factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + row5 * aStep + k]));
                left5 = factor.fma(bLeft, EXACT.cast(left5));
                right5 = factor.fma(bRight, EXACT.cast(right5));
            }
        }
        EXACT.cast(left0).intoArray(c, cAt);
        EXACT.cast(right0).intoArray(c, cAt + right);
        EXACT.cast(left1).intoArray(c, cAt + row1 * cStep);
        EXACT.cast(right1).intoArray(c, cAt + row1 * cStep + right);
        EXACT.cast(left2).intoArray(c, cAt + row2 * cStep);
        EXACT.cast(right2).intoArray(c, cAt + row2 * cStep + right);
        EXACT.cast(left3).intoArray(c, cAt + row3 * cStep);
        EXACT.cast(right3).intoArray(c, cAt + row3 * cStep + right);
        if (TILE_ROWS_FROM_ROWS == TILE_ROWS) {
            EXACT.cast(left4).intoArray(c, cAt + row4 * cStep);
            EXACT.cast(right4).intoArray(c, cAt + row4 * cStep + right);
            EXACT.cast(left5).intoArray(c, cAt + row5 * cStep);
            EXACT.cast(right5).intoArray(c, cAt + row5 * cStep + right);
        }
    }

    /**
     * The same for an {@code a} in which the cells of a column are neighbours, and any {@code b}. A tile with fewer rows
     * reads the cells before its own in {@code a}, which must exist; what they yield is stored first and overwritten.
     *
     * @param rows from 1 to {@link #TILE_ROWS}
     * @param depth at least 1
     */
    static void tileFromColumns(
            int rows,
            int cols,
            int depth,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bStep,
            double[] from,
            int fromAt,
            int fromStep,
            double[] c,
            int cAt,
            int cStep) {
        int right = cols - LANES;
        int row1 = Math.max(0, rows - 5);
        int row2 = Math.max(0, rows - 4);
        int row3 = Math.max(0, rows - 3);
        int row4 = Math.max(0, rows - 2);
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
        aAt -= TILE_ROWS - rows;
        int bEnd = bAt + depth * bStep;
        do {
            DoubleVector bLeft = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt));
            DoubleVector bRight = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt + right));
            DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt]));
            left0 = factor.fma(bLeft, EXACT.cast(left0));
            right0 = factor.fma(bRight, EXACT.cast(right0));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + 1]));
            left1 = factor.fma(bLeft, EXACT.cast(left1));
            right1 = factor.fma(bRight, EXACT.cast(right1));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + 2]));
            left2 = factor.fma(bLeft, EXACT.cast(left2));
            right2 = factor.fma(bRight, EXACT.cast(right2));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + 3]));
            left3 = factor.fma(bLeft, EXACT.cast(left3));
            right3 = factor.fma(bRight, EXACT.cast(right3));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + 4]));
            left4 = factor.fma(bLeft, EXACT.cast(left4));
            right4 = factor.fma(bRight, EXACT.cast(right4));
            factor = EXACT.cast(DoubleVector.broadcast(SPECIES, a[aAt + 5]));
            left5 = factor.fma(bLeft, EXACT.cast(left5));
            right5 = factor.fma(bRight, EXACT.cast(right5));
            aAt += aStep;
            bAt += bStep;
        } while (bAt != bEnd);
        EXACT.cast(left0).intoArray(c, cAt);
        EXACT.cast(right0).intoArray(c, cAt + right);
        EXACT.cast(left1).intoArray(c, cAt + row1 * cStep);
        EXACT.cast(right1).intoArray(c, cAt + row1 * cStep + right);
        EXACT.cast(left2).intoArray(c, cAt + row2 * cStep);
        EXACT.cast(right2).intoArray(c, cAt + row2 * cStep + right);
        EXACT.cast(left3).intoArray(c, cAt + row3 * cStep);
        EXACT.cast(right3).intoArray(c, cAt + row3 * cStep + right);
        EXACT.cast(left4).intoArray(c, cAt + row4 * cStep);
        EXACT.cast(right4).intoArray(c, cAt + row4 * cStep + right);
        EXACT.cast(left5).intoArray(c, cAt + row5 * cStep);
        EXACT.cast(right5).intoArray(c, cAt + row5 * cStep + right);
    }

    /**
     * Adds {@code depth} rows of {@code b}, each times its weight, to {@link #STRIP_COLS} sums.
     *
     * @param depth at least 1
     */
    static void strip(
            int depth,
            double[] weights,
            int weightAt,
            int weightStep,
            double[] b,
            int bAt,
            int bStep,
            double[] sums,
            int sumsAt) {
        DoubleVector sum0 = DoubleVector.fromArray(SPECIES, sums, sumsAt);
        DoubleVector sum1 = DoubleVector.fromArray(SPECIES, sums, sumsAt + LANES);
        DoubleVector sum2 = DoubleVector.fromArray(SPECIES, sums, sumsAt + 2 * LANES);
        DoubleVector sum3 = DoubleVector.fromArray(SPECIES, sums, sumsAt + 3 * LANES);
        int bEnd = bAt + depth * bStep;
        do {
            DoubleVector weight = EXACT.cast(DoubleVector.broadcast(SPECIES, weights[weightAt]));
            sum0 = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt)).fma(weight, EXACT.cast(sum0));
            sum1 = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt + LANES)).fma(weight, EXACT.cast(sum1));
            sum2 = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt + 2 * LANES))
                    .fma(weight, EXACT.cast(sum2));
            sum3 = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt + 3 * LANES))
                    .fma(weight, EXACT.cast(sum3));
            weightAt += weightStep;
            bAt += bStep;
        } while (bAt != bEnd);
        EXACT.cast(sum0).intoArray(sums, sumsAt);
        EXACT.cast(sum1).intoArray(sums, sumsAt + LANES);
        EXACT.cast(sum2).intoArray(sums, sumsAt + 2 * LANES);
        EXACT.cast(sum3).intoArray(sums, sumsAt + 3 * LANES);
    }

    /**
     * Takes one vector's share of the running sums of {@link #DOT_ROWS} dot products with {@code x}: a vector of terms
     * out of every {@link #DOT_LANES}. The last {@link #DOT_LANES} terms take their factors from {@code lastFactors},
     * since they may overlap the terms before them. The sums of successive rows go {@link #DOT_LANES} apart.
     *
     * @param groups how often to do that, at least once, each time {@code groupStep} further on in {@code a}
     * @param rows from 1 to {@link #DOT_ROWS}
     * @param depth more than {@link #DOT_LANES}
     */
    static void dots(
            int groups,
            int groupStep,
            int rows,
            int depth,
            double[] a,
            int aAt,
            int aStep,
            double[] x,
            int xAt,
            double[] lastFactors,
            int lastAt,
            double[] sums,
            int sumsAt) {
        int step1 = Math.min(1, rows - 1) * aStep;
        int step2 = Math.min(2, rows - 1) * aStep;
        int step3 = (rows - 1) * aStep;
        int last = depth - DOT_LANES;
        int end = (depth - 1) / DOT_LANES * DOT_LANES;
        int sumsEnd = sumsAt + groups * DOT_ROWS * DOT_LANES;
        DoubleVector zero = EXACT.cast(DoubleVector.broadcast(SPECIES, 0.0));
        DoubleVector lastFactor = EXACT.cast(DoubleVector.fromArray(SPECIES, lastFactors, lastAt));
        do {
            DoubleVector sum0 = zero;
            DoubleVector sum1 = zero;
            DoubleVector sum2 = zero;
            DoubleVector sum3 = zero;
            int k = 0;
            do {
                int at = aAt + k;
                DoubleVector factor = EXACT.cast(DoubleVector.fromArray(SPECIES, x, xAt + k));
                sum0 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at)).fma(factor, EXACT.cast(sum0));
                sum1 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step1))
                        .fma(factor, EXACT.cast(sum1));
                sum2 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step2))
                        .fma(factor, EXACT.cast(sum2));
                sum3 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step3))
                        .fma(factor, EXACT.cast(sum3));
                k += DOT_LANES;
            } while (k != end);
            // Reading these first would step back in memory, and the prefetcher would lose a quarter of its speed.
            int at = aAt + last;
            sum0 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at)).fma(lastFactor, EXACT.cast(sum0));
            sum1 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step1)).fma(lastFactor, EXACT.cast(sum1));
            sum2 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step2)).fma(lastFactor, EXACT.cast(sum2));
            sum3 = EXACT.cast(DoubleVector.fromArray(SPECIES, a, at + step3)).fma(lastFactor, EXACT.cast(sum3));
            EXACT.cast(sum0).intoArray(sums, sumsAt);
            EXACT.cast(sum1).intoArray(sums, sumsAt + DOT_LANES);
            EXACT.cast(sum2).intoArray(sums, sumsAt + 2 * DOT_LANES);
            EXACT.cast(sum3).intoArray(sums, sumsAt + 3 * DOT_LANES);
            aAt += groupStep;
            sumsAt += DOT_ROWS * DOT_LANES;
        } while (sumsAt != sumsEnd);
    }

    /**
     * Adds {@code weight} times a row of {@code b} to a row of {@code c}.
     *
     * @param cols a positive multiple of {@link #LANES}
     */
    static void addScaled(int cols, double weight, double[] b, int bAt, double[] c, int cAt) {
        DoubleVector factor = EXACT.cast(DoubleVector.broadcast(SPECIES, weight));
        int cEnd = cAt + cols;
        do {
            DoubleVector terms = EXACT.cast(DoubleVector.fromArray(SPECIES, b, bAt));
            EXACT.cast(terms.fma(factor, EXACT.cast(DoubleVector.fromArray(SPECIES, c, cAt))))
                    .intoArray(c, cAt);
            bAt += LANES;
            cAt += LANES;
        } while (cAt != cEnd);
    }
}
