package dev.weft.tests.remote;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.Region;
import dev.weft.exec.Script;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.loop.remote.Slicing;
import dev.weft.loop.task.Task;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Folders;
import dev.weft.runtime.Source;
import dev.weft.serialization.Wire;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a remote worker is sent, and that it computes the local bits from no more than that. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RemoteLoopTest {
    private final Engine engine = new Engine(3);
    private final Wire wire = new Wire();
    private ByteBackend remote = new ByteBackend(wire, 0);

    @AfterAll
    void stop() {
        engine.close();
    }

    private Engine.Transcript sameBothWays(String text) {
        return sameBothWays(text, ScriptSetup.of(Outcome.PROJECT, Map.of()));
    }

    private Engine.Transcript sameBothWays(String text, ScriptSetup setup) {
        Script script = Script.compile(new Source("test.dml", text), setup);
        Engine.Transcript local = engine.run(script, settings -> settings);
        remote = new ByteBackend(wire, text.hashCode());
        assertThat(engine.run(script, remote::takeOver)).as(text).isEqualTo(local);
        assertThat(remote.code).as("the code that was sent").isNotEmpty();
        return local;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = X[i, ]                                                                  | ROW          | 600
            x = X[, i] + X[, ncol(X) - i]                                               | COLUMN       | 1200
            e = i * b; if (e > nrow(X)) e = nrow(X); x = X[((i - 1) * b + 1):e, ]       | ROW_BLOCK    | 42000
            x = X[, (i * b - b + 1):min(i * b, ncol(X))]                                | COLUMN_BLOCK | 42000
            r = (i - 1) %/% 3; c = (i - 1) %% 3; x = X[(r*200+1):(r*200+200), (c*200+1):(c*200+200)] | TILE | 40000
            x = matrix(0, rows=1, cols=1); for (j in 1:ncol(X)) x = x + X[ceil(i / 2), j] | ROW        | 600
            x = X[as.integer(sum(X[i, ])) %% 5 + 1, ]                                   | WHOLE        | 0
            x = X[i, ] %*% X                                                            | WHOLE        | 0
            x = X[1:(60 * i + 60), ]                                                    | WHOLE        | 0
            """)
    void partitionsAnInputByHowItIsRead(String read, String format, long cellsPerIteration) {
        for (String sparsity : List.of("1", "0.02")) {
            Engine.Transcript outcome = sameBothWays(
                    "X = rand(rows=600, cols=600, sparsity=" + sparsity + "); b = 70; s = 0\n" + "parfor (i in 1:9) {"
                            + read + "; s += sum(exp(x) * 1.1) + sum(x %*% t(x[1, ]))}\nprint(s)");
            assertThat(outcome.error()).isEmpty();
            Slicing slicing = requireNonNull(remote.inputs.get("X")).slicing();
            assertThat(slicing == null ? "WHOLE" : slicing.format().name()).isEqualTo(format);
            assertThat(
                            slicing == null
                                    ? 0
                                    : slicing.regions(new Task(4, 5)).stream()
                                            .mapToLong(Region::cells)
                                            .sum())
                    .isEqualTo(cellsPerIteration);
        }
    }

    @Test
    void theRegionsOfATaskHoldWhateverItsSubscriptsComeTo() {
        Random random = new Random(1);
        int partitioned = 0;
        for (int round = 0; round < 60; round++) {
            String row = "abs(" + subscript(random, 3) + ") %% 40 + 1";
            String col = "max(1, min(30, " + subscript(random, 3) + "))";
            sameBothWays("X = rand(rows=40, cols=31); k = 3; h = 0.3; s = 0\nparfor (i in "
                    + (round % 2 == 0 ? "1:150" : "seq(21, -9, -3)") + ") for (j in i:(i + 2)) {c = " + col + "; if ("
                    + subscript(random, 2) + " != 1) s += sum(X[" + row + ", c:(c + 1)])}\nprint(s)");
            partitioned += remote.inputs.containsKey("X") ? 1 : 0;
        }
        assertThat(partitioned).isGreaterThan(40);
    }

    private static String subscript(Random random, int depth) {
        List<String> forms = depth == 0
                ? List.of("i", "i", "j", "k", "h", "2", "-7", "nrow(X)")
                : List.of(
                        "(A + B)",
                        "(A - B)",
                        "(A * B)",
                        "(A / 3)",
                        "(A / (B + 0.5))",
                        "(A %/% 4)",
                        "(A %% 5)",
                        "min(A, B)",
                        "max(A, B)",
                        "floor(A)",
                        "ceil(A)",
                        "round(A)",
                        "abs(A)",
                        "(-A)",
                        "as.integer(A)",
                        "ifelse(A < B, A, 9)",
                        "(A == B)",
                        "(A > 3 & !(B >= 8))",
                        "(A ^ 2)");
        String form = forms.get(random.nextInt(forms.size()));
        return depth == 0
                ? form
                : form.replace("A", subscript(random, depth - 1)).replace("B", subscript(random, depth - 1));
    }

    @Test
    void aBatchDoesNotNeedTheCellsOfABranchThatIsNotTaken() {
        sameBothWays("""
                X = rand(rows=400, cols=20); C = rand(rows=1200, cols=20)
                parfor (i in 1:4) {
                  D = matrix(0, rows=1200, cols=20)
                  for (j in 1:1200) {
                    if (i > 1) D[j, ] = C[j, ] - X[100 * i, ] else D[j, ] = C[j, ] + X[i, ]
                  }
                  print(sum(D))
                }
                """);
    }

    @Test
    void sendsOnlyWhatTheBodyReads() {
        sameBothWays("""
                Unused = rand(rows=200, cols=200); Measured = rand(rows=200, cols=200); Sum = rand(rows=200, cols=200)
                Written = rand(rows=200, cols=200); Updated = rand(rows=200, cols=200); Whole = rand(rows=200, cols=200)
                F = as.frame(Written); L = list(Unused, Unused, Unused)
                parfor (i in 1:3) {
                  Written[i, ] = matrix(nrow(Measured), rows=1, cols=200)
                  Updated[i, ] = Updated[i, ] * 2
                  Sum += colSums(Whole)
                  F[i, 1] = i
                  L[i] = list(i)
                }
                print(sum(Unused + Written + Updated + Sum) + toString(F[1:4, 1:2]) + toString(L))
                """);
        assertThat(remote.inputs).containsOnlyKeys("Updated", "Whole");
        assertThat(requireNonNull(remote.inputs.get("Updated")).slicing()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            outer1(i)                     | false
            as.scalar(eval("outer1", i))  | false
            as.scalar(eval("outer" + 1, i)) | true
            """)
    void sendsOnlyTheFunctionsThatTheBodyCanReach(String call, boolean all) {
        sameBothWays("""
                inner = function(int n) return (double r) { r = 0; if (n > 0) r = 1 + inner(n - 1) }
                outer1 = function(int n) return (double r) { r = inner(n); for (k in 1:2) r = r + sum(eval("inner", 1)) }
                apart = function() return (double r) { r = as.scalar(rand(rows=1, cols=1)) }
                parfor (i in 1:4) print(CALL + " " + sum(rand(rows=1, cols=1)))
                """.replace("CALL", call));
        // Once in the script's text.
        assertThat(new String(remote.code, StandardCharsets.ISO_8859_1).split("apart", -1).length > 2)
                .isEqualTo(all);
    }

    @Test
    void evalReachesTheLibraryFromAWorker(@TempDir Path library) throws IOException {
        Path builtin = Files.createDirectory(library.resolve("builtin"));
        Files.writeString(builtin.resolve("twice.dml"), """
                m_twice = function(matrix[double] X) return (matrix[double] Y) { Y = X; parfor (r in 1:nrow(X)) Y[r, ] = 2 * X[r, ] }
                s_twice = function(double X) return (double Y) { Y = 2 * X + 0.5 }
                """);
        ScriptSetup setup = ScriptSetup.of(library, Map.of()).withLibrary(List.of(library));
        for (String name : List.of("'twice'", "'twi' + 'ce'")) {
            assertThat(sameBothWays(
                                    "parfor (i in 1:2) print(sum(eval(" + name
                                            + ", matrix(i, rows=2, cols=1))) + sum(eval(" + name + ", i)))",
                                    setup)
                            .lines())
                    .containsExactly("6.5", "12.5");
        }
        assertThat(sameBothWays("parfor (i in 1:2) print(sum(eval('twic' + i, i)))", setup)
                        .error())
                .contains("twice");
    }

    @Test
    void refusesALoopThatSpinsOnAStaleRead() {
        assertThat(sameBothWays("""
                F = matrix(0, rows=9, cols=1); F[1, 1] = 1; P = seq(1, 9)
                parfor (i in 1:8) { print(i); while (as.scalar(F[as.scalar(P[i, 1]), 1]) == 0) {}; F[as.scalar(P[i + 1, 1]), 1] = 1 }
                """).error()).contains("flow dependency on F");
    }

    @Test
    void anInnerReductionLeavesTheOtherCellsOfAResultAlone() {
        assertThat(sameBothWays("""
                R = matrix(0, rows=6, cols=1)
                parfor (i in 1:6) parfor (j in 1:2) for (k in 1:5000) R[i, 1] += i
                print(sum(R))
                """).lines()).containsExactly("210000.0");
    }

    @Test
    void anIterationThatRewritesItsCellsReportsFewOfThoseWrites() {
        sameBothWays("""
                R = rand(rows=150, cols=21); V = rand(rows=150, cols=1)
                parfor (i in 1:3) for (sweep in 1:400) for (r in (50 * i - 48):(50 * i)) {
                  R[r, 2:20] = R[r - 1, 2:20] / 2 + R[r, 1:19] / 3
                  for (c in 1:21) if ((c + sweep) %% 2 == 0) R[r, c] = R[r, c] + V[r - 1, 1]
                  V[r, 1] = R[r, 21] / (1 + sum(R[(r - 1):r, ]))
                }
                print(toString(cbind(R, V), rows=150, decimal=17))
                """);
        assertThat(remote.largestReport).isBetween(1L, 3L << 20);
    }

    @Test
    void anInnerLoopMayBeRemoteButNotWithinARemoteOne() {
        String text = """
                X = rand(rows=6, cols=50); R = rand(rows=6, cols=50); s = 0
                parfor (i in 1:6) parfor (j in 1:50, mode=MODE) { R[i, j] = R[i, j] + X[i, j]; s += as.scalar(X[i, j]) }
                print(sum(R^2) + " " + s)
                """;
        Engine.Transcript local = engine.run(text.replace("MODE", "LOCAL"), settings -> settings);
        ByteBackend inner = new ByteBackend(wire, 1);
        assertThat(engine.run(
                        text.replace("MODE", "CLUSTER"),
                        settings -> settings.backend(ParforOptions.Mode.CLUSTER, inner)))
                .isEqualTo(local);
        assertThat(inner.iterations).isEqualTo(300);
        ByteBackend outer = new ByteBackend(wire, 1);
        assertThat(engine.run(text.replace("MODE", "CLUSTER"), outer::takeOver)).isEqualTo(local);
        assertThat(outer.iterations).isEqualTo(6);
    }

    @Test
    void filesAreTheDriversAndATaskThatRunsAgainReadsTheOldOnes(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("parts")).resolve("part-0"), "1,2\n");
        Files.writeString(folder.resolve("parts/part-1"), "3,4\n");
        Engine.Transcript outcome = sameBothWays("""
                for (i in 1:40) write(matrix(i, rows=2, cols=2), "f" + i, format="binary")
                parfor (i in 1:40) {
                  write(read("f" + i) + read("parts", format="csv"), "f" + i, format="csv")
                  print(sum(read("./f" + i)))
                }
                s = 0; for (i in 1:40) s += sum(read("f" + i)); print(s)
                parfor (i in 1:2) print(sum(read("missing" + i)))
                """, ScriptSetup.of(folder, Map.of()));
        assertThat(outcome.lines()).startsWith("14.0").endsWith("3680.0");
        assertThat(outcome.error()).contains("cannot read missing1: no such file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = read('../secret')",
                "x = read('granted/link')",
                "x = read('granted/parts')",
                "write(i, 'out'); print(i)"
            })
    void aWorkerReachesNoMoreFilesThanItsDriver(String body, @TempDir Path folder) throws IOException {
        Path home = Files.createDirectories(folder.resolve("home/granted/parts"))
                .getParent()
                .getParent();
        Path secret = Files.writeString(folder.resolve("secret"), "1 1 1\n");
        Files.createSymbolicLink(home.resolve("granted/link"), secret);
        Files.createSymbolicLink(home.resolve("granted/parts/part-0"), secret);
        Folders granted = Folders.of(List.of(), List.of(home.resolve("granted")));
        ScriptSetup setup = new ScriptSetup(home, Map.of(), granted, Set.of(), Set.of(), Map.of(), List.of());
        assertThat(sameBothWays("parfor (i in 1:2) {" + body + "}", setup).error())
                .contains("outside the folders granted");
    }

    @Test
    void aLoopThatCanCallTheHostSaysWhyItCannotLeave() {
        ScriptSetup setup = new ScriptSetup(
                Outcome.PROJECT,
                Map.of(),
                Folders.NONE,
                Set.of(),
                Set.of(),
                Map.of("ask", arguments -> arguments.get(0)),
                List.of());
        Script script = Script.compile(new Source("test.dml", "parfor (i in 1:2) print(ask(i))"), setup);
        assertThat(engine.run(script, new ByteBackend(wire, 1)::takeOver).error())
                .contains("cannot leave its JVM", "the call is here");
    }

    @Test
    void whatAWorkerLogsAndCountsReachesTheDriver() {
        List<String> log = new ArrayList<>();
        engine.run(
                "parfor (i in 1:3) parfor (j in 1:2, profile=1) x = j",
                settings -> new ByteBackend(wire, 1).takeOver(settings).stats(1).log(log::add));
        assertThat(String.join("\n", log)).contains("2 iterations in", "elsewhere: {bytes=3}");
    }
}
