package dev.weft.bench;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.Benchmark;

/** The most that a core can compute: independent chains of fused multiply-adds that never leave the registers. */
public class FmaPeak extends KernelBenchmark {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int CHAINS = 12;
    private static final int STEPS = 2000;

    private final double[] cells =
            new Inputs().dense(1, CHAINS + SPECIES.length()).array();
    private final double[] result = new double[SPECIES.length()];

    static double flopsPerCall() {
        return 2.0 * CHAINS * STEPS * SPECIES.length();
    }

    @Benchmark
    public double[] chains() {
        // The chains start from different values, or the compiler would merge them.
        DoubleVector x = DoubleVector.fromArray(SPECIES, cells, CHAINS);
        DoubleVector sum0 = DoubleVector.fromArray(SPECIES, cells, 0);
        DoubleVector sum1 = DoubleVector.fromArray(SPECIES, cells, 1);
        DoubleVector sum2 = DoubleVector.fromArray(SPECIES, cells, 2);
        DoubleVector sum3 = DoubleVector.fromArray(SPECIES, cells, 3);
        DoubleVector sum4 = DoubleVector.fromArray(SPECIES, cells, 4);
        DoubleVector sum5 = DoubleVector.fromArray(SPECIES, cells, 5);
        DoubleVector sum6 = DoubleVector.fromArray(SPECIES, cells, 6);
        DoubleVector sum7 = DoubleVector.fromArray(SPECIES, cells, 7);
        DoubleVector sum8 = DoubleVector.fromArray(SPECIES, cells, 8);
        DoubleVector sum9 = DoubleVector.fromArray(SPECIES, cells, 9);
        DoubleVector sum10 = DoubleVector.fromArray(SPECIES, cells, 10);
        DoubleVector sum11 = DoubleVector.fromArray(SPECIES, cells, 11);
        for (int step = 0; step < STEPS; step++) {
            sum0 = x.fma(x, sum0);
            sum1 = x.fma(x, sum1);
            sum2 = x.fma(x, sum2);
            sum3 = x.fma(x, sum3);
            sum4 = x.fma(x, sum4);
            sum5 = x.fma(x, sum5);
            sum6 = x.fma(x, sum6);
            sum7 = x.fma(x, sum7);
            sum8 = x.fma(x, sum8);
            sum9 = x.fma(x, sum9);
            sum10 = x.fma(x, sum10);
            sum11 = x.fma(x, sum11);
        }
        sum0.add(sum1)
                .add(sum2)
                .add(sum3)
                .add(sum4)
                .add(sum5)
                .add(sum6)
                .add(sum7)
                .add(sum8)
                .add(sum9)
                .add(sum10)
                .add(sum11)
                .intoArray(result, 0);
        return result;
    }
}
