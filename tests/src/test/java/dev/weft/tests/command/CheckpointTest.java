package dev.weft.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.runtime.Threshold;
import dev.weft.tests.Forcing;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --checkpoint}, as a user meets it. */
class CheckpointTest {
    private static final String SCRIPT = """
            X = read("X", format="csv")
            R = matrix(0, rows=12, cols=1)
            for (round in 1:2) {
              parfor (i in 1:12) {
                R[i, 1] = R[i, 1] + sum(X) * $k + sum(read("Y", format="csv")) + as.scalar(rand(rows=1, cols=1))
                print(round + " " + i)
              }
            }
            print(toString(R, decimal=17))
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("s.dml"), SCRIPT);
        Files.writeString(folder.resolve("X"), "1,2\n");
        Files.writeString(folder.resolve("Y"), "3,4\n");
    }

    private Outcome weft(String line) {
        Outcome outcome = Outcome.of(folder, line.split(" "));
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    @Test
    void aRunWithoutASeedResumesWithItsOwnOnAnyWorkers() throws IOException {
        Outcome first = weft("-f s.dml --checkpoint c -nvargs k=1");
        assertThat(first.err()).isEmpty();
        Files.writeString(folder.resolve("s.dml"), SCRIPT + "print('more')");
        Outcome second = weft("-f ./s.dml --checkpoint c --par 5 -stats -nvargs k=1");
        assertThat(second.out()).isEqualTo(first.out() + "more\n");
        assertThat(second.err())
                .contains("12 of 12 iterations are done already")
                .containsPattern("by local worker: \\[0?]")
                .doesNotContain("changed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -seed 2 -nvargs k=1 |       |        |
            -seed 1 -nvargs k=2 |       |        |
            -seed 1 -nvargs k=1 | s.dml | sum(X) | max(X)
            -seed 1 -nvargs k=1 | X     | 2      | 5
            -seed 1 -nvargs k=1 | Y     | 4      | 5
            """)
    void aChangeIsNoticedAndNeverMixedIn(String options, @Nullable String file, String before, String after)
            throws IOException {
        Outcome first = weft("-f s.dml --checkpoint c -seed 1 -nvargs k=1");
        if (file != null) {
            Files.writeString(
                    folder.resolve(file), Files.readString(folder.resolve(file)).replace(before, after));
        }
        Outcome second = weft("-f s.dml --checkpoint c " + options);
        assertThat(second.out()).isEqualTo(weft("-f s.dml " + options).out()).isNotEqualTo(first.out());
        assertThat(second.err())
                .contains("the parfor at s.dml:4 or what it reads has changed")
                .doesNotContain("done already");
    }

    @Test
    void aLoopThatUpdatesItsFilesDoesSoOnce() throws IOException {
        Files.writeString(folder.resolve("s.dml"), """
                parfor (i in 1:6, par=1) { x = read("f" + i, format="csv"); write(x + 1, "f" + i, format="csv"); print(sum(read("go" + (i %/% 4), format="csv"))) }
                s = 0; for (i in 1:6) s += sum(read("f" + i)); print(s)
                """);
        for (String name : List.of("f1", "f2", "f3", "f4", "f5", "f6", "go0")) {
            Files.writeString(folder.resolve(name), "10\n");
        }
        Files.delete(folder.resolve("f4"));
        assertThat(Outcome.of(folder, "-f", "s.dml", "--checkpoint", "c").err()).contains("cannot read f4");
        Files.writeString(folder.resolve("f4"), "10\n");
        Files.writeString(folder.resolve("go1"), "10\n");
        Outcome resumed = weft("-f s.dml --checkpoint c");
        assertThat(resumed.err()).contains("3 of 6 iterations");
        assertThat(resumed.out()).isEqualTo("10.0\n".repeat(6) + "66.0\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            w = rand(rows=100, cols=1); x = sum(exp(X %*% w / 100))    | saved by lockstep
            for (t in 1:200) x = x + sin(cos(sin(x))) / t              | recurrences run in lockstep
            """)
    void aLoopThatFailsWithinAGroupResumesOnOtherWorkers(String work, String counter) throws IOException {
        Files.writeString(folder.resolve("s.dml"), """
                X = rand(rows=700, cols=100); R = matrix(0, 200, 1)
                parfor (i in 1:200, taskpartitioner=FIXED, tasksize=50) {
                  x = as.scalar(rand(rows=1, cols=1)); print(x)
                  WORK
                  if (i == 120) print(sum(read("go", format="csv")))
                  R[i, 1] = x
                }
                print(toString(R, rows=200, decimal=17))
                """.replace("WORK", work));
        assertThat(Outcome.of(folder, "-f s.dml --checkpoint c -seed 1 --par 2".split(" "))
                        .err())
                .contains("cannot read go");
        Files.writeString(folder.resolve("go"), "1\n");

        Outcome resumed = weft("-f s.dml --checkpoint c --par 1 -stats");

        assertThat(resumed.err())
                .containsPattern("1\\d\\d of 200 iterations are done")
                .contains(counter);
        Forcing alone = new Forcing(Map.of(Threshold.LOCKSTEP, Forcing.NEVER, Threshold.LANE_TRIPS, Forcing.NEVER));
        assertThat(resumed.out())
                .isEqualTo(alone.during(() -> weft("-f s.dml -seed 1")).out());
    }

    @Test
    @Timeout(120)
    void aKilledRunResumesToTheSameBitsAndHoldsItsFolderUntilThen() throws Exception {
        Files.writeString(folder.resolve("s.dml"), """
                R = matrix(0, rows=40, cols=3); s = 0
                parfor (i in 1:40) {
                  start = time(); while (time() - start < 50000000) {}
                  x = rand(rows=1, cols=3); R[i, ] = x; s += sum(x); print(i); write(x, "out/" + i, format="csv")
                }
                print(s + toString(R, decimal=17) + sum(read("out/1")) + sum(read("out/40")))
                """);
        Path journal = folder.resolve("c/weft.journal");
        Process killed = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.weft.cli.Main",
                        "-f",
                        "s.dml",
                        "--checkpoint",
                        "c",
                        "-seed",
                        "3",
                        "--par",
                        "1")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            while (killed.isAlive() && journal.toFile().length() < 1000) {
                Thread.sleep(5);
            }
            assertThat(Outcome.of(folder, "-s", "x = 1", "--checkpoint", "c").err())
                    .as(Files.readString(folder.resolve("log")))
                    .contains("another run is using");
        } finally {
            killed.destroyForcibly().waitFor();
        }
        Outcome resumed = weft("-f s.dml --checkpoint c --threads 8");
        assertThat(resumed.err()).containsPattern(": [1-3]?\\d of 40 iterations are done already");
        assertThat(resumed.out()).isEqualTo(weft("-f s.dml -seed 3 --threads 8").out());
    }
}
