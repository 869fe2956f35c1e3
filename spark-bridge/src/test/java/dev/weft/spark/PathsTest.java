package dev.weft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actors.remote.Remotes;
import dev.weft.program.ParforOptions;
import dev.weft.serialization.Wire;
import dev.weft.serialization.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way through Spark gives the local bits, and the counters show that it did the work. */
@ExtendWith(Rig.Shared.class)
class PathsTest {
    private static final String ON_EXECUTOR =
            " executor driver (pid " + ProcessHandle.current().pid() + " on 127.0.0.1)=";

    private static String loop(String parameters, String slice) {
        return """
                X = rand(rows=120, cols=120, seed=1); R = matrix(7, 13, 3); C = matrix(0, 2, 12); s = 0.1
                parfor (i in 1:12%s) {
                  x = %s
                  R[i, 1:2] = matrix(sum(x), 1, 2); C[, i] = matrix(max(x), 2, 1); s += sum(x ^ 2)
                }
                print(toString(R, decimal=17) + toString(C, decimal=17) + s)
                """.formatted(parameters, slice);
    }

    private static Rig.Ran runBesideLocal(Rig rig, String parameters, String slice) {
        Rig.Ran ran = rig.run(loop(parameters, slice));
        assertThat(ran.error()).isEmpty();
        assertThat(ran.lines()).isEqualTo(rig.run(loop("", slice)).lines());
        return ran;
    }

    @Test
    void broadcastsTheBodyAndTheInput(Rig rig) {
        Rig.Ran ran = runBesideLocal(rig, ", mode=REMOTE_SPARK", "X[i, ]");

        assertThat(ran.log()).contains("by local worker: [], elsewhere: {spark" + ON_EXECUTOR + "12}");
        assertThat(ran.counter("broadcasts made")).isEqualTo(2);
        assertThat(ran.counter("RDDs made")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            row          | 1440  | X[i, ]
            column       | 1440  | X[, i]
            row block    | 14400 | X[(10 * i - 9):(10 * i), ]
            column block | 14400 | X[, (10 * i - 9):(10 * i)]
            tile         | 1200  | X[(10 * i - 9):(10 * i), (10 * i - 9):(10 * i)]
            """)
    void partitionsEachFormat(String format, long cells, String slice, Rig rig) {
        Rig.Ran ran = runBesideLocal(rig, ", mode=REMOTE_SPARK_DP", slice);

        assertThat(ran.log()).contains("{spark-dp (X by " + format + ")" + ON_EXECUTOR + "12}");
        assertThat(ran.counter("cells of slices sent by the driver")).isBetween(cells, 2 * cells);
        assertThat(ran.counter("broadcasts made")).as("only the body").isEqualTo(1);
    }

    @Test
    void fallsBackWithoutAPartitionableInput(Rig rig) {
        assertThat(runBesideLocal(rig, ", mode=REMOTE_SPARK_DP", "X * i").log())
                .contains("{spark" + ON_EXECUTOR + "12}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LOCAL           | this JVM, on Spark's partitions=12 | 4
            REMOTE_SPARK    | spark (X by row) executor          | 4
            REMOTE_SPARK_DP | spark-dp (X by row) executor       | 0
            """)
    void partitionsAndMergesOnSparkInAnyMode(String mode, String place, int partitionedFirst, Rig rig) {
        Rig.Ran ran = runBesideLocal(
                rig, ", mode=" + mode + ", datapartitioner=REMOTE_SPARK, resultmerge=REMOTE_SPARK", "X[i, ]");

        assertThat(ran.log()).contains("elsewhere: {" + place);
        assertThat(ran.counter("partitioned on Spark, X by row")).isEqualTo(partitionedFirst);
        assertThat(ran.counter("cells of slices sent by the driver")).isEqualTo(12 * 120);
        assertThat(ran.counter("partitions fetched from Spark") >= 4).isEqualTo(mode.equals("LOCAL"));
        assertThat(ran.counter("bands of R merged on Spark")).isEqualTo(2);
        assertThat(ran.counter("bands of C merged on Spark")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"LOCAL_MEM, results merged in memory", "LOCAL_FILE, results merged through a scratch file"})
    void mergesOnTheDriverIfAsked(String merge, String counter, Rig rig) {
        Rig.Ran ran = runBesideLocal(rig, ", mode=REMOTE_SPARK_DP, resultmerge=" + merge, "X[i, ]");

        assertThat(ran.counter(counter)).isEqualTo(2);
        assertThat(ran.log()).doesNotContain("merged on Spark");
    }

    @Test
    void aMergeOnSparkKeepsTheOrderOfWritesAndAllOtherCells(Rig rig) {
        String script = """
                R = rand(rows=40, cols=30, seed=2); L = list(1, 2); F = as.frame(matrix(0, 200, 1))
                parfor (i in 1:200, check=0, tasksize=10%s) {
                  r = i %%%% 29 + 1
                  R[r:(r + 8), 2:30] = matrix(i, 9, 29); R[r, i %%%% 7 + 1] = -0.0; R[40, 1] = 0 / 0
                  L[i %%%% 2 + 1] = list(i); F[i, 1] = as.frame(i)
                }
                print(toString(1 / R, decimal=17) + toString(L) + toString(F))
                """;
        try (Remotes small = rig.connect("spark.partition-size = 64k")) {
            Rig.Ran ran = rig.run(small, script.formatted(", resultmerge=REMOTE_SPARK"), settings -> settings);

            assertThat(ran.error()).isEmpty();
            assertThat(ran.lines()).isEqualTo(rig.run(script.formatted("")).lines());
            assertThat(ran.counter("bands of R merged on Spark")).isGreaterThan(2);
        }
    }

    @Test
    void repeatedLoopsReuseTheRddUntilItsInputChanges(Rig rig) {
        String script = """
                X = rand(rows=100, cols=50, seed=1); s = 0
                for (round in 1:5) {
                  if (round == 4) X[1, 1] = 9
                  parfor (i in 1:100) s += round * sum(X[i, ])
                  print(s)
                }
                """;
        List<Integer> cached = new ArrayList<>();
        List<String> lines = new ArrayList<>();

        Rig.Ran ran = rig.run(
                script,
                settings -> settings.mode(ParforOptions.Mode.REMOTE_SPARK_DP).output(line -> {
                    lines.add(line);
                    cached.add(rig.spark.getPersistentRDDs().size());
                }));

        assertThat(lines).isEqualTo(rig.run(script).lines());
        assertThat(ran.counter("RDDs made")).isEqualTo(2);
        assertThat(ran.counter("cells of slices sent by the driver")).isEqualTo(2 * 5000);
        assertThat(cached).containsOnly(1);
        assertThat(rig.spark.getPersistentRDDs()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mode=REMOTE_SPARK",
                "mode=REMOTE_SPARK_DP",
                "mode=REMOTE_SPARK_DP, par=1",
                "datapartitioner=REMOTE_SPARK, resultmerge=REMOTE_SPARK"
            })
    void resultsMayExceedSparksLimit(String parameters, Rig rig) {
        String script = """
                X = rand(rows=1000, cols=1000, seed=1); R = matrix(0, 1000, 1000); S = matrix(0, 500, 500)
                parfor (i in 1:1000%s) { R[i, ] = X[i, ] * i; if (i %%%% 400 == 0) S += matrix(i, 500, 500) }
                print(sum(R * X) + " " + sum(S))
                """;

        assertThat(rig.run(script.formatted(", " + parameters)).transcript())
                .isEqualTo(rig.run(script.formatted("")).transcript());
    }

    @Test
    void aCheckpointSparesSparkTheFinishedIterations(Rig rig, @TempDir Path folder) {
        List<Rig.Ran> runs = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            try (CheckpointFolder checkpoint = CheckpointFolder.open(folder, new Wire(), message -> {})) {
                runs.add(
                        rig.run(loop(", mode=REMOTE_SPARK_DP", "X[i, ]"), settings -> settings.checkpoint(checkpoint)));
            }
        }

        assertThat(runs.get(0).log()).contains(ON_EXECUTOR + "12}");
        assertThat(runs.get(1).log()).contains("parfor at").doesNotContain(ON_EXECUTOR);
        assertThat(runs.get(1).lines()).isNotEmpty().isEqualTo(runs.get(0).lines());
    }
}
