package dev.weft.bench;

import java.util.Locale;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the speed of a 1,000 x 1,000 product beside the FMA peak of the same number of cores. */
public final class ShareOfPeak {
    private static final DenseProducts.Shape SHAPE = DenseProducts.Shape.SQUARE;

    private ShareOfPeak() {}

    public static void main(String[] args) throws RunnerException {
        System.out.println("cores  peak GFLOP/s  product GFLOP/s  share");
        for (int cores = 1; cores <= Math.min(2, Runtime.getRuntime().availableProcessors()); cores++) {
            double peak = cores
                    * gigaflops(
                            FmaPeak.flopsPerCall(), optionsFor(FmaPeak.class).threads(cores));
            double product = gigaflops(
                    SHAPE.flops(),
                    optionsFor(DenseProducts.class)
                            .param("shape", SHAPE.name())
                            .param("threads", Integer.toString(cores)));
            System.out.printf(
                    Locale.ROOT, "%5d  %12.1f  %15.1f  %4.0f%%%n", cores, peak, product, 100 * product / peak);
        }
    }

    private static ChainedOptionsBuilder optionsFor(Class<? extends KernelBenchmark> benchmark) {
        return new OptionsBuilder()
                .include(benchmark.getName())
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
    }

    private static double gigaflops(double flopsPerCall, ChainedOptionsBuilder options) throws RunnerException {
        double microseconds =
                new Runner(options.build()).runSingle().getPrimaryResult().getScore();
        return flopsPerCall / microseconds / 1000;
    }
}
