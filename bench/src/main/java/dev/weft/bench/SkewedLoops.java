package dev.weft.bench;

import dev.weft.Loop;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** The same total of work, spread unevenly over 20,000 iterations. */
@Warmup(iterations = 2, time = 1)
public class SkewedLoops extends LoopBenchmark {
    private static final int COUNT = 20_000;
    private static final double STEPS = 20_000_000;

    /** An iteration's cost in proportion to the others'. */
    public enum Skew {
        RISING,
        /** A twentieth of the iterations, at the front, have nearly all the work. */
        HEAD,
        MIDDLE,
        TAIL,
        /** The cost of iteration i is 1 / i. */
        ZIPF;

        double cost(int i) {
            int twentieth = 20 * i / COUNT;
            return switch (this) {
                case RISING -> i;
                case HEAD -> twentieth == 0 ? 200 : 1;
                case MIDDLE -> twentieth == 11 ? 200 : 1;
                case TAIL -> twentieth == 19 ? 200 : 1;
                case ZIPF -> 1.0 / (i + 1);
            };
        }
    }

    @Param
    public Skew skew = Skew.RISING;

    private final int[] steps = new int[COUNT];

    @Setup
    public void spread() {
        double total = IntStream.range(0, COUNT).mapToDouble(skew::cost).sum();
        Arrays.setAll(steps, i -> (int) (STEPS * skew.cost(i) / total));
    }

    private double work(int i) {
        double x = i;
        for (int step = steps[i]; step > 0; step--) {
            x = Math.sqrt(x + step);
        }
        return x;
    }

    @Benchmark
    public double weft() {
        return weft.run(Loop.range(0, COUNT).sum(this::work));
    }

    @Benchmark
    public double stream() {
        return IntStream.range(0, COUNT).parallel().mapToDouble(this::work).reduce(0, Double::sum);
    }
}
