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

    static final int ROWS = 4;
    static final int LANES = SPECIES.length();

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
     * {@code x}. It covers one vector of columns out of every block, each with its own running sums. Those of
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
        DoubleVector dot0 = zero;
        DoubleVector dot1 = zero;
        DoubleVector dot2 = zero;
        DoubleVector dot3 = zero;
        for (; col < end; col += BLOCK) {
            DoubleVector factor = EXACT.cast(DoubleVector.fromArray(SPECIES, x, col));
            DoubleVector sum = EXACT.cast(DoubleVector.fromArray(SPECIES, y, col));
            DoubleVector cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + col));
            dot0 = cells.fma(factor, EXACT.cast(dot0));
            sum = cells.fma(weight0, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + aStep + col));
            dot1 = cells.fma(factor, EXACT.cast(dot1));
            sum = cells.fma(weight1, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 2 * aStep + col));
            dot2 = cells.fma(factor, EXACT.cast(dot2));
            sum = cells.fma(weight2, EXACT.cast(sum));
            cells = EXACT.cast(DoubleVector.fromArray(SPECIES, a, aAt + 3 * aStep + col));
            dot3 = cells.fma(factor, EXACT.cast(dot3));
            sum = cells.fma(weight3, EXACT.cast(sum));
            EXACT.cast(sum).intoArray(y, col);
        }
        EXACT.cast(dot0).intoArray(sums, sumsAt);
        EXACT.cast(dot1).intoArray(sums, sumsAt + BLOCK);
        EXACT.cast(dot2).intoArray(sums, sumsAt + 2 * BLOCK);
        EXACT.cast(dot3).intoArray(sums, sumsAt + 3 * BLOCK);
    }
}
