package dev.weft.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.PreparedScript;
import dev.weft.Weft;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.lineage.TraceReader;
import dev.weft.lineage.TraceWriter;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.serialization.Wire;
import dev.weft.tests.ByteBackend;
import dev.weft.tests.Engine;
import dev.weft.tests.Outcome;
import dev.weft.tests.generated.Expressions;
import dev.weft.tests.generated.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a trace records, and that a replay of it gives the same bits. */
class LineageTest {
    @TempDir
    Path folder;

    @Test
    void listsOnlyWhatTheValueDependsOn() throws IOException {
        file("a.csv", "1,2\n3,4\n");
        file("b.csv", "5,6\n");
        file("tools.dml", """
                used = function(matrix[double] X) return (matrix[double] Y) { Y = X * $by }
                spare = function() { print(1) }
                """);
        file("other.dml", "idle = function() { print(2) }");
        String trace = traceOf("""
                source("tools.dml") as tools; source("other.dml") as other
                A = read("a.csv"); B = read("b.csv") + $secret
                other::idle()
                R = B
                R = tools::used(A)
                write(R, "r", format="csv")
                """, "-nvargs", "by=3", "secret=77");
        assertThat(trace)
                .contains("argument \"by\" \"3\"", "    5 | R = tools::used(A)\n", "    1 | used = function")
                .contains("input \"a.csv\" sha256:" + sha256("a.csv"), "file \"r\" sha256:" + sha256("r"))
                .doesNotContain("b.csv", "secret", "spare", "other", "R = B", "seed");
        for (String gone : List.of("b.csv", "tools.dml", "other.dml", "main.dml")) {
            Files.delete(folder.resolve(gone));
        }
        assertReplays();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "U = rand(rows=9); for (i in 1:3) U = U + rand(rows=9); R = rand(rows=4); V = rand(); R = R + sample(9, 4)",
                "U = rand(); R = matrix(0, 9, 1); parfor (i in 1:9) R[i, 1] = rand()",
                // That some function draws makes the loop take a key.
                "f = function(int i) return (double x) { x = i }; g = function() return (matrix[double] X) { X = rand() }\n"
                        + "for (k in 1:2) { for (i in 1:2) R = eval('f', i); R = R + rand() }",
                "f = function(int i) return (double x) { x = i / 3 }; name = 'f'; R = eval(name, 2)",
                "x = 1; if (exists(x)) R = 1 else R = 2",
                "if (FALSE) x = 1; y = 2; R = exists('x') + 1",
                "f = function(int i) return (boolean b) { b = i < 3 }; u = 1; i = 0; while (f(i)) i = i + 1; R = i",
                "R = matrix(0, 3, 1); R[as.scalar(sample(3, 1)), 1] += 1; R[1, 1] += 2",
                "start = time(); R = 5; print(time() - start)",
                "write(rand(rows=3), 't'); write(1, 'u'); write(read('t') * 2, 't'); R = read('t')",
                "R = 0; parfor (i in 1:9) { write(i / 7, 'p' + i); R += read('p' + i) }; R += read('p3')",
                "R = lineage(rand())",
                // Left to itself, the planner would regroup these products.
                "A = rand(rows=40, cols=40); B = rand(rows=40, cols=40); v = rand(rows=40); T = A %*% B; print(1); R = T %*% v",
                "A = rand(rows=40, cols=40); B = rand(rows=40, cols=40); v = rand(rows=40); T = A %*% B; R = abs(T %*% v + rand()); print(sum(T))",
                "A = rand(rows=40, cols=40); B = rand(rows=40, cols=40); v = rand(rows=40); T = A %*% B; A = 0; R = T %*% v + rand()",
                "A = rand(rows=40, cols=40); v = rand(rows=40); for (i in 1:2) { T = A %*% A; R = T %*% v + rand() }; print(sum(T))",
                "X = rand(rows=9000, cols=30); w = rand(rows=30); G = t(X) %*% exp(X %*% w / 30); R = colSums(X * X); print(sum(G))",
                // These round differently once the statement that R does not need is gone.
                "X = rand(rows=9000, cols=30, pdf='normal'); R = colSums(X); most = colMaxs(X); print(1); print(sum(most))",
                "X = matrix(sin(seq(1, 270000)), 9000, 30); R = colSums(X); most = colMaxs(X); print(1); print(sum(most))",
                "X = rand(rows=900, cols=30); v = rand(rows=900); T = X * v; R = colSums(T); print(sum(T))",
                "X = rand(rows=900, cols=30); w = rand(cols=30); R = rowSums(exp(X) * w); print(sum(exp(X)))"
            })
    void replaysBitForBit(String script) throws IOException {
        traceOf(script + "\nwrite(R, 'r', format='csv')");
        assertReplays();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void replaysWhatGeneratedProgramsPrint(long seed) throws IOException {
        StringBuilder script = new StringBuilder();
        int files = 0;
        for (String line : new Programs(seed + Long.getLong("weft.firstProgram", 0), Expressions.Numbers.REAL)
                .mixed()
                .split("\n")) {
            boolean isResult = line.startsWith("print(sum(");
            script.append(isResult ? "write(" + line.substring(5) + ", 'r" + ++files + "')" : line)
                    .append('\n');
        }
        // A generated program may end in an error; what it wrote until then has its trace.
        Outcome.of(folder, "-s", script.toString(), "-lineage", "-seed", "1");
        for (int i = 1; i <= files && Files.exists(folder.resolve("r" + i)); i++) {
            assertThat(Outcome.of(folder, "replay", "r" + i + ".lineage").err())
                    .as("%s", script)
                    .isEmpty();
        }
    }

    @Test
    void changesNoResult() throws IOException {
        String script = Files.readString(Outcome.PROJECT.resolve("examples/cross-validation.dml"))
                + "print(sum(errors) + sum(rand()))";
        assertThat(Outcome.of(folder, "-s", script, "-seed", "1", "-lineage"))
                .isEqualTo(Outcome.of(folder, "-s", script, "-seed", "1"));
    }

    @Test
    void isTheSameWhereverTheLoopRunsAndAfterAResume() throws IOException {
        parts(12);
        String text =
                "R = 0; parfor (i in 1:12) { x = read('in/' + i + '.csv') * rand(); write(x, 'out/' + i); R += sum(x) }; write(R, 'r')";
        Script script = Script.compileTraced(new Source("main.dml", text), ScriptSetup.of(folder, Map.of()));
        Set<String> traces = new HashSet<>();
        try (Engine engine = new Engine(3)) {
            List<UnaryOperator<RunSettings.Builder>> ways =
                    List.of(s -> s.par(1), s -> s.par(5), new ByteBackend(new Wire(), 1)::takeOver);
            for (UnaryOperator<RunSettings.Builder> way : ways) {
                assertThat(engine.run(script, way).error()).isEmpty();
                traces.add(take("r.lineage") + take("out/7.lineage"));
            }
        }
        for (int round = 0; round < 2; round++) {
            traces.add(traceOf(text, "-seed", "1", "--checkpoint", "kept") + take("out/7.lineage"));
        }
        assertThat(traces).hasSize(1);
    }

    @Test
    void doesNotGrowWithTheIterationsYetNamesTheFileThatChanged() throws IOException {
        parts(99);
        String script = "for (i in 1:$n) { R = read('in/' + i + '.csv'); write(R, 'out/' + i) }; write(R, 'r')";
        int few = traceOf(script, "-nvargs", "n=10").length();
        assertThat(traceOf(script, "-nvargs", "n=99")).hasSize(few).contains("inputs \"in/\" * \".csv\"");
        assertThat(Outcome.of(folder, "replay", "out/41.lineage").out()).startsWith("recomputed \"out/41\"");
        file("in/57.csv", "0\n");
        assertRefused("the input \"in/57.csv\" has changed");
        file("in/58.csv", "0\n");
        assertRefused("some of the 99 inputs \"in/*.csv\" have changed");
    }

    @Test
    void saysWhichInputChanged() throws IOException {
        file("a.csv", "1\n");
        file("b/part-0", "2\n");
        traceOf("write(read('a.csv') + read('b', format='csv'), 'r')");
        assertReplays();
        file("a.csv.mtd", "{}");
        assertRefused("the sidecar of the input \"a.csv\" has changed");
        file("b/part-1", "3\n");
        Files.delete(folder.resolve("a.csv"));
        assertRefused("the input \"a.csv\" is missing; the input \"b\" has changed");
    }

    @Test
    void saysWhenTheResultCameFromTheClock() throws IOException {
        assertThat(traceOf("write(time(), 'r')")).contains("\nclock\n");
        assertRefused("the script reads the clock");
    }

    @Test
    void tracesAValueInsideALoopButNotInsideAParfor() throws IOException {
        String script =
                "X = rand(rows=2); for (i in 1:3) { X = X * 2; if (i > 1) text = lineage(X); if (i == 2) write(X, 'x', format='csv'); if (i == 2) print(text) }";
        file("r.lineage", Outcome.of(folder, "-s", script, "-lineage").out());
        assertThat(Outcome.of(folder, "replay", "r.lineage", "--output", "again")
                        .status())
                .isZero();
        assertThat(folder.resolve("again")).hasSameBinaryContentAs(folder.resolve("x"));
        assertThat(Outcome.of(folder, "-s", "parfor (i in 1:2) print(lineage(i))", "-lineage")
                        .err())
                .contains("within a parfor");
        assertThat(Outcome.of(folder, "-s", "write(1, 'plain'); print(lineage(1))")
                        .err())
                .contains("add -lineage");
        assertThat(folder.resolve("plain.lineage")).doesNotExist();
    }

    @Test
    void holdsTheLibrarysFunctionsUnlessEvalCouldCallAny() throws IOException {
        file("lib/builtin/twice.dml", """
                source("nn/add.dml") as add
                m_twice = function(matrix[double] X) return (matrix[double] Y) { Y = add::both(X, X) }
                idle = function() {}
                """);
        file(
                "lib/nn/add.dml",
                "both = function(matrix[double] A, matrix[double] B) return (matrix[double] C) { C = A + B }");
        assertThat(traceOf("write(twice(rand()), 'r')", "--library", "lib"))
                .contains("library \"nn/add.dml\"", "m_twice")
                .doesNotContain("idle");
        assertReplays();
        traceOf("name = 'twice'; write(eval(name, rand()), 'r')", "--library", "lib");
        assertReplays("--library", "lib");
        file("lib/builtin/more.dml", "");
        assertRefused("the library has changed", "--library", "lib");
    }

    @Test
    void namesWhatAJavaProgramGave() throws IOException {
        try (Weft weft =
                Weft.builder().workingDirectory(folder).allowWrite(folder).build()) {
            PreparedScript script = weft.script("write(same(x), 'r'); write(2, 's')")
                    .inputs("x", "y")
                    .function("same", arguments -> arguments.get(0))
                    .lineage()
                    .prepare();
            weft.run(script.work().with("x", 1).with("y", 2));
        }
        assertRefused("the input \"x\", the function \"same\"");
        assertThat(Outcome.of(folder, "replay", "s.lineage").status()).isZero();
    }

    @Test
    void leavesNoOldTraceBesideNewData() throws IOException {
        traceOf("write(1, 'r')");
        Outcome.of(folder, "-s", "for (i in 1:1) { write(2, 'r'); stop('no') }", "-lineage");
        assertThat(folder.resolve("r.lineage")).doesNotExist();
    }

    @Test
    void aReplayWritesNothingUnlessAsked() throws IOException {
        traceOf(
                "parfor (i in 1:2) { write(i, 'new/' + i); write(i, $absolute + i); print(i) }; R = read('new/1'); write(R, 'r')",
                "-nvargs",
                "absolute=" + folder.resolve("mine"));
        file("mine1", "edited");
        file("r", "edited");
        Files.move(folder.resolve("new"), folder.resolve("old"));
        Outcome replay = Outcome.of(folder, "replay", "r.lineage");
        assertThat(replay.out()).startsWith("recomputed").hasLineCount(1);
        assertThat(replay.err()).contains("error: r has changed since its trace was written");
        assertThat(replay.status()).isEqualTo(1);
        assertThat(folder.resolve("new")).doesNotExist();
        assertThat(List.of(take("r"), take("mine1"))).containsOnly("edited");
        assertReplays("--output", "r");
        assertThat(take("r")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "write(read('unlisted.csv'), 'r'); does not list as an input",
                "source('unlisted.dml') as u write(u::f(), 'r'); no file unlisted.dml to import",
                "parfor (i in 1:2, mode=CLUSTER) write(read('../unlisted.csv'), 'r'); does not list as an input",
                "write(2, 'r'); the result is not",
                "x = 1 write(x, 'r'); do not add up"
            })
    void anEditedTraceReachesNothingElse(String edit, String error) throws IOException {
        file("unlisted.csv", "1\n");
        file("unlisted.dml", "f = function() return (int x) { x = 1 }");
        file("r.lineage", traceOf("write(1, 'r')").replace("write(1, 'r')", edit));
        assertRefused(error);
    }

    @Test
    void usersTextStaysText() throws IOException {
        String text = "a\"\nend\ninput \"x\" \u001b[2J\u202e\u2028";
        String trace = traceOf("R = $text + '\u001b[2J\nend\n'\nwrite(R, 'r')", "-nvargs", "text=" + text);
        assertThat(trace)
                .doesNotContain("\u001b", "\u202e", "\u2028", "\ninput")
                .containsOnlyOnce("\nend\n");
        assertReplays();
    }

    @Test
    void replaysAStoredTraceOfFormat1() {
        assertThat(Outcome.of(Outcome.PROJECT.resolve("tests/lineage"), "replay", "format-1.lineage")
                        .out())
                .startsWith("recomputed");
    }

    @Test
    void explainsAnyDamageToATrace() throws IOException {
        String sample = Files.readString(Outcome.PROJECT.resolve("tests/lineage/format-1.lineage"));
        assertThat(TraceWriter.text(TraceReader.parse(sample.replace("\n", "\r\n"), "t")))
                .isEqualTo(sample);
        assertThatThrownBy(() -> TraceReader.parse(sample.replace("lineage 1", "lineage 2"), "t"))
                .hasMessageContaining("format 2");
        assertThatThrownBy(() -> TraceReader.parse(sample.replace("    3 |", "999999999 |"), "t"))
                .hasMessageContaining("expected a line from");
        for (int length = 0; length < sample.length() - 1; length++) {
            String cut = sample.substring(0, length);
            assertThatThrownBy(() -> TraceReader.parse(cut, "t")).isInstanceOf(ScriptError.class);
        }
    }

    private String traceOf(String script, String... options) throws IOException {
        file("main.dml", script);
        Outcome outcome = weft(List.of("run", "main.dml", "-lineage"), options);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return Files.readString(folder.resolve("r.lineage"));
    }

    private void assertReplays(String... options) {
        Outcome outcome = weft(List.of("replay", "r.lineage"), options);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).startsWith("recomputed \"r\" bit for bit");
    }

    private void assertRefused(String error, String... options) {
        Outcome outcome = weft(List.of("replay", "r.lineage"), options);
        assertThat(outcome.err()).contains(error);
        assertThat(outcome.status()).isEqualTo(1);
    }

    private Outcome weft(List<String> command, String... options) {
        return Outcome.of(
                folder, Stream.concat(command.stream(), Stream.of(options)).toArray(String[]::new));
    }

    private void parts(int count) throws IOException {
        for (int i = 1; i <= count; i++) {
            file("in/" + i + ".csv", i + "\n");
        }
    }

    private void file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String take(String name) throws IOException {
        String text = Files.readString(folder.resolve(name));
        Files.delete(folder.resolve(name));
        return text;
    }

    private String sha256(String name) throws IOException {
        try {
            return java.util.HexFormat.of()
                    .formatHex(java.security.MessageDigest.getInstance("SHA-256")
                            .digest(Files.readAllBytes(folder.resolve(name))));
        } catch (java.security.NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
