package dev.weft.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.data.DoubleValue;
import dev.weft.exec.Script;
import dev.weft.exec.run.RunSettings;
import dev.weft.exec.run.ScriptSetup;
import dev.weft.runtime.Folders;
import dev.weft.runtime.Source;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions written in DML that a script takes from a jar or a folder. */
class LibraryTest {
    private static final Map<String, String> FILES = Map.of(
            "scripts/builtin/twice.dml",
            """
            m_twice = function(matrix[double] X, double by = 2) return (matrix[double] Y) { Y = helper(X) * by }
            s_twice = function(string x) return (string y) { y = x + x }
            helper = function(matrix[double] X) return (matrix[double] Y) { Y = X }
            unused = function(frame[unknown] F) return (frame[unknown] G) { G = map(F, "x -> x") }
            """,
            "scripts/builtin/squares.dml",
            """
            source("nn/power.dml") as power
            m_squares = function(matrix[double] X) return (matrix[double] Y, int count) {
              Y = twice(X); count = 0
              parfor (i in 1:nrow(X)) { Y[i, ] = power::square(Y[i, ]); count += 1 }
            }
            """,
            "scripts/builtin/apply.dml",
            """
            s_apply = function(string name, matrix[double] X) return (matrix[double] Y) { Y = eval(name, X) }
            helper = function(matrix[double] X) return (matrix[double] Y) { Y = X * 0 }
            """,
            "scripts/builtin/lower.dml",
            "f_lower = function(frame[unknown] F) return (frame[unknown] G) { G = map(F, 'x -> x') }",
            "scripts/builtin/broken.dml",
            "m_broken = function(",
            "scripts/builtin/empty.dml",
            "other = function() {}",
            "scripts/nn/power.dml",
            "square = function(matrix[double] X) return (matrix[double] Y) { Y = X ^ 2 }");

    @TempDir
    Path folder;

    @BeforeEach
    void writeLibrary() throws IOException {
        Files.createDirectories(folder.resolve("release/lib"));
        try (ZipOutputStream jar =
                new ZipOutputStream(Files.newOutputStream(folder.resolve("release/lib/systemds-3.3.0.jar")))) {
            for (Map.Entry<String, String> file : FILES.entrySet()) {
                jar.putNextEntry(new ZipEntry(file.getKey()));
                jar.write(file.getValue().getBytes(StandardCharsets.UTF_8));
                write("root/" + file.getKey(), file.getValue());
            }
        }
    }

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private Outcome run(String script) {
        return Outcome.of(folder, "--library", "release", "--par", "3", "-s", "X = seq(1, 3)\n" + script);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"release/lib/systemds-3.3.0.jar", "release", "root", "root/scripts", "root/scripts/builtin"})
    void findsFunctionsAndTheirImportsInEveryLayout(String library) {
        String script = "[Y, n] = squares(seq(1, 3)); print(sum(Y) + n + sum(eval('squ' + 'ares', seq(1, 1))))";
        assertThat(Outcome.of(folder, "--library", library, "-s", script)).isEqualTo(Outcome.success("63.0\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            print(sum(twice(X)) + twice('a'))                                                     @ 12.0aa
            print(sum(twice(by=3, X=X)) + twice(x=1))                                             @ 18.011
            s = 0; for (i in 1:2000) s += as.double(twice(1)) + sum(twice(X)); print(s)           @ 46000.0
            print(sum(eval('twice', X)) + as.scalar(evalList('tw' + 'ice', 'a')))                 @ 12.0aa
            print(sum(apply('squares', X)))                                                       @ 56.0
            print(sum(apply('helper', X)))                                                        @ 0.0
            helper = function(matrix[double] X) return (double y) { y = 7 } print(sum(apply('helper', X))) @ 7.0
            twice = function(matrix[double] X) return (int y) { y = 1 } print(twice(X) + sum(squares(X))) @ 57.0
            source('scripts/nn/power.dml') as p; print(sum(p::square(X) + apply('./scripts/nn/power.dml::square', X))) @ 28.0
            source('nn/power.dml') as p; name = 'p::square'; print(sum(eval(name, X)))            @ 14.0
            N = list('twice', 'squares'); s = 0; parfor (i in 1:40) s += sum(eval(as.scalar(N[i %% 2 + 1]), X)); print(s) @ 1360.0
            """)
    void runs(String script, String expected) {
        assertThat(run(script)).isEqualTo(Outcome.success(expected + "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            G = lower(as.frame(X))              @ `map` is not supported.*<script>:3:5: note: needed by this call of lower
            G = eval('lower', as.frame(X))      @ `map` is not supported
            Y = broken(X)                       @ broken.dml:1:.*never closed.*<script>:3:5: note
            Y = empty(X)                        @ no entry point.*m_empty
            Y = helper(X)                       @ unknown function `helper`.*library
            Y = sqares(X)                       @ did you mean `squares`
            Y = squares(Z=X)                    @ error: squares has no parameter `Z`.*call it as squares\\(X\\)
            Y = twice(X, bye=1)                 @ <script>:3:5: error: twice has no parameter `bye`.*did you mean `by`
            source('../root/scripts/nn/../../../outside.dml') as o @ no file .* to import
            """)
    void refusesBeforeTheScriptStarts(String script, String pattern) throws IOException {
        write("release/outside.dml", "");
        Outcome outcome = run("print('started')\n" + script);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).containsPattern("(?s)" + pattern);
    }

    @Test
    void aComputedNameFailsOnlyWhenItIsReached() {
        assertThat(run("print(sum(apply('twice', X))); Y = apply('lower', X)"))
                .satisfies(outcome -> assertThat(outcome.out()).isEqualTo("12.0\n"))
                .satisfies(outcome -> assertThat(outcome.err()).contains("`map` is not supported"));
        assertThat(run("Y = apply('twoce', X)").err()).contains("did you mean `twice`");
    }

    @Test
    void theFirstLibraryThatHasAFunctionSuppliesIt() throws IOException {
        write("mine/twice.dml", "twice = function(matrix[double] X) return (matrix[double] Y) { Y = X }");
        assertThat(Outcome.of(folder, "--library", "mine", "--library", "root", "-s", "print(sum(squares(seq(1, 3))))"))
                .isEqualTo(Outcome.success("14.0\n"));
    }

    @Test
    void aLibraryIsOpenedOnlyWhenItIsNeeded() throws IOException {
        write("notes.txt", "not a jar");
        assertThat(Outcome.of(folder, "--library", "notes.txt", "-s", "print(1)"))
                .isEqualTo(Outcome.success("1\n"));
        assertThat(Outcome.of(folder, "--library", "notes.txt", "-s", "x = twice(1)")
                        .err())
                .contains("cannot open the library");
        assertThat(Outcome.of(folder, "--library", "absent", "-s", "x = twice(1)")
                        .err())
                .contains("there is no library");
    }

    @Test
    void aCompiledScriptNeedsNeitherTheLibraryNorAGrant() throws IOException {
        Path jar = folder.resolve("release/lib/systemds-3.3.0.jar");
        ScriptSetup setup =
                new ScriptSetup(folder, Map.of(), Folders.NONE, Set.of(), Set.of("Y"), Map.of(), List.of(jar));
        Script script = Script.compile(new Source("test.dml", "Y = sum(apply('squares', seq(1, 3)))"), setup);
        Files.delete(jar);
        assertThat(script.run(RunSettings.builder().build(), Map.of())).containsEntry("Y", new DoubleValue(56));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
        y = round(NaN) + sum(round(X / 0 * 0))                          @ 0.0 @ NaN
        y = sum((X * NaN < 1) == 0)                                     @ 0.0 @ 3.0
        L = list(b=1, a=2); y = as.scalar(L[1])                         @ 2.0 @ 1.0
        S = matrix(1, 3, 1) %*% t(seq(1, 2)); y = sum(X == S)           @ 2.0 @
        """)
    void onlyTheLibraryHasTheHabitsOfSystemDs(String body, String inLibrary, @Nullable String inScript)
            throws IOException {
        String function = " = function(matrix[double] X) return (double y) { " + body + " }\n";
        write("root/scripts/builtin/theirs.dml", "m_theirs" + function);
        Outcome outcome = Outcome.of(
                folder,
                "--library",
                "root",
                "-s",
                "mine" + function + "print(theirs(seq(1, 3))); print(mine(seq(1, 3)))");
        assertThat(outcome.out()).isEqualTo(inLibrary + "\n" + (inScript == null ? "" : inScript + "\n"));
    }

    @Test
    void aLibraryKeepsTheFractionOfAnIntResultAndMayNameAnyArgumentOfIfelse() throws IOException {
        write(
                "root/scripts/builtin/half.dml",
                "s_half = function(int n) return (int h) { h = ifelse(n < 0, 0, h=n / 2) }");
        assertThat(Outcome.of(folder, "--library", "root", "-s", "s = 0; for (i in 1:2000) s += half(3); print(s)"))
                .isEqualTo(Outcome.success("3000.0\n"));
    }
}
