package dev.weft.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A request to a scoring service: for each of 16 rows of 8 features, the distance to the nearest of 4 centres. */
final class Scoring {
    /** Runs {@link #SCRIPT} on these rows and centres, and returns its output. */
    interface Scorer {
        double[][] score(double[][] rows, double[][] centres) throws Exception;
    }

    static final String SCRIPT = """
            R = matrix(0, rows = nrow(X), cols = 1)
            parfor (i in 1:nrow(X)) {
              D = (C - X[i, ]) ^ 2
              R[i, 1] = sqrt(min(rowSums(D)))
            }
            """;

    private static final long WARM_NANOS = 6_000_000_000L;
    private static final long MEASURED_NANOS = 3_000_000_000L;

    private Scoring() {}

    /** Prints the requests that one caller gets through in a second, and the total of one answer, to compare. */
    static void measure(String name, Scorer scorer) throws Exception {
        double[][] rows = random(16, 1);
        double[][] centres = random(4, 2);
        rate(scorer, rows, centres, WARM_NANOS);
        double rate = rate(scorer, rows, centres, MEASURED_NANOS);
        double total = Arrays.stream(scorer.score(rows, centres))
                .mapToDouble(row -> row[0])
                .sum();
        System.out.printf(Locale.ROOT, "%-16s %,9.0f runs/s   result %.9f%n", name, rate, total);
    }

    private static double rate(Scorer scorer, double[][] rows, double[][] centres, long nanos) throws Exception {
        long started = System.nanoTime();
        long runs = 0;
        for (; System.nanoTime() - started < nanos; runs++) {
            scorer.score(rows, centres);
        }
        return runs * 1e9 / (double) (System.nanoTime() - started);
    }

    private static double[][] random(int rows, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Stream.generate(() -> random.doubles(8).toArray()).limit(rows).toArray(double[][]::new);
    }
}
