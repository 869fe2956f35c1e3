package com.example.scoring;

import dev.weft.DmlMatrix;
import dev.weft.Loop;
import dev.weft.PreparedScript;
import dev.weft.Weft;
import dev.weft.Work;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Scores rows by their mean distance to the nearest reference rows. Any number of threads may use it. */
final class Scorer {
    private static final String SCRIPT = """
            scores = matrix(0, rows = nrow(X), cols = 1)
            parfor (i in 1:nrow(X)) {
              distances = sqrt(rowSums((reference - X[i, ]) ^ 2))
              sorted = order(target = distances)
              scores[i, 1] = mean(sorted[1:3, ])
            }
            """;

    private final Weft weft;
    private final DmlMatrix reference;
    private final PreparedScript script;

    Scorer(Weft weft, DmlMatrix reference) {
        this.weft = weft;
        this.reference = reference;
        this.script =
                weft.script(SCRIPT).inputs("X", "reference").outputs("scores").prepare();
    }

    /**
     * Fails with an {@link dev.weft.IterationException} for the first line that is malformed, or with a
     * {@link dev.weft.DeadlineException}. Either of its two jobs may be refused.
     */
    CompletionStage<double[]> score(List<String> lines, Duration limit) {
        long due = System.nanoTime() + limit.toNanos();
        return submit(Loop.over(lines).map(this::parse), due)
                .thenCompose(rows -> submit(
                        script.work().with("X", rows.toArray(double[][]::new)).with("reference", reference), due))
                .thenApply(outputs -> outputs.get("scores").asMatrix().toArray());
    }

    private <R> CompletionStage<R> submit(Work<R> work, long due) {
        return weft.submit(work.deadline(Duration.ofNanos(Math.max(0, due - System.nanoTime()))))
                .result();
    }

    private double[] parse(String line) {
        double[] row = Arrays.stream(line.split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        if (row.length != reference.cols() || !Arrays.stream(row).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("expected " + reference.cols() + " finite numbers");
        }
        return row;
    }
}
