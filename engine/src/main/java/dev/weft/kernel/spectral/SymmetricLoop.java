package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.SymmetricProduct.BLOCK;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector loop of {@link SymmetricProduct}, written by the rules of {@code ProductLoops}. */
final class SymmetricLoop {
    private static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > BLOCK ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;
    private static final Class<? extends DoubleVector> EXACT =
            SPECIES.vectorType().asSubclass(DoubleVector.class);
    private static final int LANES = SPECIES.length();

    static final int ROWS = 4;

    /** How many of a block's columns one call takes. */
    static final int WIDTH = Math.min(BLOCK, 2 * LANES);

    private SymmetricLoop() {}

    /** Short calls before the first use, as in {@code ProductWarmUp}. */
    static final class WarmUp {
        private static final int CALLS = 1000;

        static {
            double[] zeros = new double[ROWS * BLOCK];
            for (int i = 0; i < CALLS; i++) {
                run(zeros, 0, 0, zeros, 0, zeros, zeros, 0, 3 * BLOCK, zeros, 0);
            }
        }

        private WarmUp() {}

        static void ensure() {}
    }

    /**
     * Adds {@link #ROWS} rows of {@code a}, each times its weight, to {@code y}, and takes their dot products with
     * {@code x}. It covers {@link #WIDTH} columns out of every block, each of which has its own running sums. Those of
     * successive rows go a block apart.
     *
     * @param end a positive multiple of a block after {@code col}
     */
    static void run(
            double[] a,
            int aAt,
            int aStep,
            double[] weights,
            int weightAt,
            double[] x,
            double[] y,
            int col,
            int end,
            double[] sums,
            int sumsAt) {
        DoubleVector weight0 = EXACT.cast(DoubleVector.broadcast(SPECIES, weights[weightAt]));
        DoubleVector weight1 = EXACT.cast(DoubleVector.broadcast(SPECIES, weights[weightAt + 1]));
        DoubleVector weight2 = EXACT.cast(DoubleVector.broadcast(SPECIES, weights[weightAt + 2]));
        DoubleVector weight3 = EXACT.cast(DoubleVector.broadcast(SPECIES, weights[weightAt + 3]));
        DoubleVector zero = EXACT.cast(DoubleVector.broadcast(SPECIES, 0.0));
        DoubleVector left0 = zero;
        DoubleVector right0 = zero;
        DoubleVector left1 = zero;
        DoubleVector right1 = zero;
        DoubleVector left2 = zero;
        DoubleVector right2 = zero;
        DoubleVector left3 = zero;
        DoubleVector right3 = zero;
        do {
            DoubleVector factor = EXACT.cast(DoubleVector.fromArray(SPECIES, x, col));
            DoubleVector sum = EXACT.cast(DoubleVector.fromArray(SPECIES, y, col));
            DoubleVector cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + col));
            left0 = cells.fma(factor, EXACT.cast(left0));
            sum = cells.fma(weight0, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + aStep + col));
            left1 = cells.fma(factor, EXACT.cast(left1));
            sum = cells.fma(weight1, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 2 * aStep + col));
            left2 = cells.fma(factor, EXACT.cast(left2));
            sum = cells.fma(weight2, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 3 * aStep + col));
            left3 = cells.fma(factor, EXACT.cast(left3));
            sum = cells.fma(weight3, EXACT.cast(sum));
            EXACT.cast(sum).intoArray(y, col);
            if (WIDTH > LANES) {
                factor = EXACT.cast(DoubleVector.fromArray(SPECIES, x, col + LANES));
                sum = EXACT.cast(DoubleVector.fromArray(SPECIES, y, col + LANES));
                cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + col + LANES));
                right0 = cells.fma(factor, EXACT.cast(right0));
                sum = cells.fma(weight0, EXACT.cast(sum));
                cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + aStep + col + LANES));
                right1 = cells.fma(factor, EXACT.cast(right1));
                sum = cells.fma(weight1, EXACT.cast(sum));
                cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 2 * aStep + col + LANES));
                right2 = cells.fma(factor, EXACT.cast(right2));
                sum = cells.fma(weight2, EXACT.cast(sum));
                cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 3 * aStep + col + LANES));
                right3 = cells.fma(factor, EXACT.cast(right3));
                sum = cells.fma(weight3, EXACT.cast(sum));
                EXACT.cast(sum).intoArray(y, col + LANES);
            }
            col += BLOCK;
        } while (col != end);
        EXACT.cast(left0).intoArray(sums, sumsAt);
        EXACT.cast(left1).intoArray(sums, sumsAt + BLOCK);
        EXACT.cast(left2).intoArray(sums, sumsAt + 2 * BLOCK);
        EXACT.cast(left3).intoArray(sums, sumsAt + 3 * BLOCK);
        if (WIDTH > LANES) {
            EXACT.cast(right0).intoArray(sums, sumsAt + LANES);
            EXACT.cast(right1).intoArray(sums, sumsAt + BLOCK + LANES);
            EXACT.cast(right2).intoArray(sums, sumsAt + 2 * BLOCK + LANES);
            EXACT.cast(right3).intoArray(sums, sumsAt + 3 * BLOCK + LANES);
        }
    }
}
