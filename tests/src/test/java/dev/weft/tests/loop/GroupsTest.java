package dev.weft.tests.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cli.Main;
import dev.weft.runtime.Threshold;
import dev.weft.tests.Engine;
import dev.weft.tests.Forcing;
import dev.weft.tests.StartsProcesses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Loops in lockstep of the kinds that generated programs do not have. */
class GroupsTest {
    private final Engine engine = new Engine(1);
    private final List<String> log = new ArrayList<>();

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    /** Returns the statistics of the run with groups. */
    private String sameAsAlone(String script) {
        Engine.Transcript alone = new Forcing(
                        Map.of(Threshold.LOCKSTEP, Forcing.NEVER, Threshold.LANE_TRIPS, Forcing.NEVER))
                .during(() -> engine.run(script, settings -> settings));
        assertThat(alone.error()).isEmpty();
        assertThat(engine.run(script, settings -> settings.stats(1).log(log::add)))
                .isEqualTo(alone);
        return String.join("\n", log);
    }

    @Test
    void theRangeOfARecurrenceMayReadItsOwnVariable() {
        sameAsAlone("""
                for (i in 1:8) {
                  x = i / 8
                  n = 200 + i
                  for (n in 1:n) x = x + 1
                  print(x)
                }
                """);
    }

    @Test
    void aMatrixOfOneMemberDoesNotSetTheOrderOfAnothersAdditions() {
        sameAsAlone("""
                X = rand(rows = 6000, cols = 100, seed = 1)
                for (i in 1:6) {
                  S = rand(rows = 6000, cols = 380, sparsity = 0.0042 + i * 0.0004)
                  v = rand(rows = 380, cols = 1)
                  w = rand(rows = 100, cols = 1)
                  print(toString(t(X) %*% (S %*% v + X %*% w), decimal = 17))
                }
                """);
    }

    @Test
    void whatMembersOnlyBorrowDoesNotNarrowTheirGroup() {
        assertThat(sameAsAlone("""
                        f = function(matrix[double] X, matrix[double] Y, list[unknown] L, double l) return (double s) {
                          Z = as.matrix(L[2])
                          for (k in 1:2) s = sum(exp(X %*% matrix(l / k, 100, 1)))
                          print(s + sum(Y[1, ]) + sum(Z[1, ]))
                        }
                        X = rand(rows = 700, cols = 100, seed = 1)
                        B = matrix(1, 500, 800)
                        L = list(1, B + 1)
                        for (i in 1:12) s = f(X, B * 3, L, 1 / i)
                        """)).contains("saved by lockstep: 22");
    }

    /** A group survives running out of memory, but other threads would not. So this JVM ends at the first time. */
    @Test
    @StartsProcesses
    void aGroupCountsAllThatItsMembersHold() throws IOException {
        String script = """
                X = rand(rows = 700, cols = 100, seed = 1)
                B = matrix(1, 500, 800)
                R = matrix(0, 32, 1)
                for (i in 1:32) {
                  L = list(B * i)
                  for (k in 1:2) s = sum(exp(X %*% matrix(k / i, 100, 1)))
                  R[i, 1] = s + sum(as.matrix(L[1]))
                }
                print("lists")
                for (i in 1:32) {
                  for (k in 1:2) s = sum((B + i) %*% matrix(k, 800, 1) > 0) + sum(exp(X %*% matrix(k / i, 100, 1)))
                  R[i, 1] += s
                }
                print("invariants of an inner loop")
                for (a in 1:32) for (b in 1:1) {
                  s = sum(rev(B + a) > b)
                  if (s > 0) s = sum(exp(X %*% matrix(b / a, 100, 1)))
                  R[a, 1] += s
                }
                print("invariants of later entries")
                for (i in 1:56) {
                  for (k in 1:i) s = sum(X %*% matrix(k / i, 100, 1) > 1)
                  B = rev(B) + s
                }
                print("old values of a carried variable")
                text = toString(X)
                for (i in 1:8) {
                  while (i == 2) print(text + i)
                  s = sum(exp(X %*% matrix(1 / i, 100, 1)))
                  stop("held lines " + s + sum(R) + sum(B))
                }
                """;
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "--threads",
                        "8",
                        "-s",
                        script)
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("error: held lines");
    }
}
