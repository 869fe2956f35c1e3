package dev.weft.bench;

import dev.weft.Loop;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Ten million iterations that each read a number and do one or two operations on it. */
public class EvenLoops extends LoopBenchmark {
    private static final int COUNT = 10_000_000;

    private final double[] inputs = new SplittableRandom(1).doubles(COUNT).toArray();
    private final double[] outputs = new double[COUNT];

    @Benchmark
    public double sumWeft() {
        double[] x = inputs;
        return weft.run(Loop.range(0, COUNT).sum(i -> x[i] * x[i]));
    }

    /** A stream's own {@code sum} is compensated, which is more work than Weft does. */
    @Benchmark
    public double sumStream() {
        double[] x = inputs;
        return IntStream.range(0, COUNT)
                .parallel()
                .mapToDouble(i -> x[i] * x[i])
                .reduce(0, Double::sum);
    }

    @Benchmark
    public double[] mapWeft() {
        double[] x = inputs;
        return weft.run(Loop.range(0, COUNT).mapToDouble(i -> 2 * x[i] + 1));
    }

    @Benchmark
    public double[] mapStream() {
        double[] x = inputs;
        return IntStream.range(0, COUNT)
                .parallel()
                .mapToDouble(i -> 2 * x[i] + 1)
                .toArray();
    }

    @Benchmark
    public void forEachWeft() {
        double[] x = inputs;
        double[] y = outputs;
        weft.run(Loop.range(0, COUNT).forEach(i -> y[i] = 2 * x[i] + 1));
    }

    @Benchmark
    public void forEachStream() {
        double[] x = inputs;
        double[] y = outputs;
        IntStream.range(0, COUNT).parallel().forEach(i -> y[i] = 2 * x[i] + 1);
    }
}
