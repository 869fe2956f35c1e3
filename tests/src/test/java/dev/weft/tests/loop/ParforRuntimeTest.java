package dev.weft.tests.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a parfor promises about threads, memory, files and failures. */
class ParforRuntimeTest {
    @TempDir
    Path folder;

    private Outcome run(String script, String... options) {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-s", script));
        return Outcome.of(folder, arguments.toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({"1, ''", "2, ''", "1, ', par=2'", "2, ', par=2'"})
    void recursesAHundredDeepOnAnyBudget(String threads, String parameters) {
        String script = """
                count = function(int depth) return (int total) {
                  total = 0
                  parfor (i in 1:2%s) {
                    if (i == 1 + depth %%%% 2 & depth > 1) total += count(depth - 1) else total += 1
                  }
                }
                print(count(100))
                """.formatted(parameters);
        assertThat(run(script, "--threads", threads)).isEqualTo(Outcome.success("101\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2", "7"})
    void refusesAnIterationThatSpinsOnAStaleRead(String par) {
        String inBody = "while (as.scalar(Ready[p, 1]) == 0) {}";
        String inCallee = "seen = wait(as.scalar(Ready[p, 1]))";
        String inInnerLoop = "parfor (j in 1:2) { while (as.scalar(Ready[p, 1]) == 0) {} }";
        for (String spin : List.of(inBody, inCallee, inInnerLoop)) {
            Outcome outcome = run("""
                    wait = function(double flag) return (double seen) { while (flag == 0) {} seen = flag; if (flag < 0) seen = wait(1) }
                    Ready = matrix(0, 8, 1)
                    Before = seq(0, 7)
                    parfor (i in 1:8) {
                      p = as.scalar(Before[i, 1])
                      if (p > 0) { %s }
                      Ready[i, 1] = 1
                    }
                    """.formatted(spin), "--par", par);
            assertThat(outcome.err()).contains("dependency", "Ready", "i = 1", "i = 2");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 500_000})
    void checksColumnsAgainstRowsAndCells(int cols) {
        String script = """
                R = matrix(0, 50, %d); at = seq(1, 3)
                parfor (i in 1:3) {
                  k = as.scalar(at[i, 1])
                  if (i < 3) R[2:50, k] = seq(2, 50) else print(sum(R[%s]))
                }
                """;
        assertThat(run(script.formatted(cols, "1, "))).isEqualTo(Outcome.success("0.0\n"));
        assertThat(run(script.formatted(cols, "7, k"))).isEqualTo(Outcome.success("0.0\n"));
        assertThat(run(script.formatted(cols, "7, 2:k")).err()).contains("i = 2 writes R[7, 2], then iteration i = 3");
        assertThat(run(script.formatted(cols, "9, k - 2")).err())
                .contains("i = 1 writes R[9, 1], then iteration i = 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"h = 3", "n = 5", "from = 0", "R = seq(1, 99)"})
    void checksALoopAgainWhenAnEntryDiffers(String change) {
        String script = """
                R = seq(1, 9); h = 4; n = 4; from = 1
                for (entry in 1:3) {
                  if (entry == 3) { %s }
                  parfor (i in from:n) R[i + 1, 1] = R[i + 1 + h - 4 * (nrow(R) > 9) + (nrow(R) > 9), 1]
                  print(entry)
                }
                """.formatted(change);
        Outcome outcome = run(script);
        assertThat(outcome.out()).isEqualTo("1\n2\n");
        assertThat(outcome.err()).contains("anti dependency on R");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                R = rbind(R, R[1, ])                    | fill it by subscript
                if (i == 2) u = 1; print(exists(u))     | keep a flag of your own
                if (i > 1) x = read("f"); write(R, "f") | give each iteration files of its own
                """)
    void aRefusalGivesTheAdviceThatFits(String body, String advice) {
        assertThat(run("R = seq(1, 2); parfor (i in 1:3) { " + body + " }").err())
                .contains("flow dependency", advice);
    }

    @Test
    void cancelsLaterIterationsThatWouldNeverEnd() {
        Outcome outcome =
                run("parfor (i in 1:4) { print(i); if (i == 2) stop('enough'); while (i > 2) {} }", "--par", "4");
        assertThat(outcome.out()).isEqualTo("1\n2\n");
        assertThat(outcome.err()).contains("enough", "i = 2");
    }

    @Test
    void aLoopOfATrillionIterationsStartsAtOnce() {
        Outcome outcome =
                run("parfor (i in 1:1000000000000, taskpartitioner=NAIVE, par=3) if (i == 9) stop('at ' + i)");
        assertThat(outcome.err()).contains("at 9");
    }

    @Test
    void filesTakeEffectInOrderAndAnIterationReadsItsOwn() throws IOException {
        Outcome outcome = run("""
                parfor (i in 1:6) {
                  write(matrix(i, 1, 1), "same.csv", format="csv")
                  print(sum(read("same.csv")))
                  write(matrix(i, 1, 1), "out/" + i, format="csv")
                  if (i == 3) stop("enough")
                }
                """, "--par", "3");
        assertThat(outcome.out()).isEqualTo("1.0\n2.0\n3.0\n");
        assertThat(folder.resolve("same.csv")).hasContent("3.0");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.skip(1).map(file -> file.getFileName().toString()).filter(name -> !name.endsWith(".mtd")))
                    .containsExactlyInAnyOrder("same.csv", "out", "1", "2", "3");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "4"})
    void refusesToReadAFileThatAnEarlierIterationWrote(String par) {
        Outcome outcome = run("""
                parfor (i in 1:4) {
                  if (i > 1) print(read("f" + (i - 1)))
                  write(i, "f" + i)
                }
                """, "--par", par);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("dependency", "f1");
    }

    @Test
    void aProductOfIntsThatStartsAsADoubleDoesNotOverflow() {
        assertThat(run("p = 1.0; parfor (i in 1:25) p = p * i; print(round(p / 1e20))", "--par", "3"))
                .isEqualTo(Outcome.success("155112.0\n"));
        assertThat(run("p = 1; parfor (i in 1:25) p = p * i; print(p)", "--par", "3")
                        .err())
                .contains("overflow");
    }

    @Test
    void manyContributionsInOneIterationAreFoldedAndCountOnce() {
        String script = """
                H = matrix(1, 3, 1)
                parfor (i in 1:5) for (j in 1:9000) H[j %% 3 + 1, 1] += i
                print(toString(t(H), decimal=0, linesep=""))
                """;
        assertThat(run(script, "--par", "2")).isEqualTo(Outcome.success("45001 45001 45001\n"));
    }

    @Test
    void aModeThatIsNotAvailableSaysSo() {
        try (Engine local = new Engine(1)) {
            assertThat(local.run("parfor (i in 1:2, mode=REMOTE_SPARK) print(i)", settings -> settings)
                            .error())
                    .contains("REMOTE_SPARK is not available");
        }
    }

    @Test
    void plansStatisticsAndProfilesGoToStandardError() {
        Outcome outcome = run("""
                X = rand(rows=4000, cols=50, seed=1)
                R = matrix(0, 50, 4)
                parfor (i in 1:4, par=2, profile=1) R[, i] = t(X) %*% exp(X %*% matrix(i / 100, 50, 1))
                print(ncol(R))
                """, "-explain", "recompile_runtime", "-stats", "3", "-seed", "5");
        assertThat(outcome.out()).isEqualTo("4\n");
        assertThat(outcome.err())
                .contains(
                        "fused<blocks of",
                        "4000 x 50",
                        "workers: 2 (par is given)",
                        "worker 2:",
                        "Seed: 5",
                        "Costliest operations");
    }
}
