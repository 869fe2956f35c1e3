package dev.weft.syntax;

import static dev.weft.syntax.Parsing.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.weft.program.Program;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.syntax.loading.ProgramLoader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptFilesTest {
    @TempDir
    private Path folder;

    @Test
    void anImportBringsOnlyFunctionsAndIsReadOnce() throws IOException {
        write("lib/a.dml", "print($absent) f = function() { x = $n }");
        Program program = load(
                "source('lib/a.dml') as a; source('./lib/../lib/a.dml') as again; f = function() {} a::f() again::f() f()");
        assertThat(outline(program.body())).isEqualTo("Evaluate (a::f()); Evaluate (a::f()); Evaluate (f())");
        assertThat(program.functions()).containsOnlyKeys("f", "a::f");
        assertThat(outline(program.functions().get("a::f").body())).isEqualTo("x = 3");
    }

    @Test
    void anAliasBelongsToItsFile() throws IOException {
        write("a.dml", "source('b.dml') as m; f = function() { m::f() }");
        write("b.dml", "f = function() {}");
        Program program = load("source('a.dml') as m; m::f()");
        assertThat(program.functions()).containsOnlyKeys("m::f", "m#2::f");
        assertThat(outline(program.functions().get("m::f").body())).isEqualTo("Evaluate (m#2::f())");
    }

    @Test
    void importsMayFormCycles() throws IOException {
        write("a.dml", "source('main.dml') as top; source('a.dml') as self; g = function() { top::f() self::g() }");
        Program program = load("source('a.dml') as a; f = function() { a::g() }");
        assertThat(program.functions()).containsOnlyKeys("f", "a::g");
        assertThat(outline(program.functions().get("a::g").body())).isEqualTo("Evaluate (f()); Evaluate (a::g())");
    }

    @Test
    void aPathIsTriedInTheWorkingDirectoryBeforeTheImportersFolder() throws IOException {
        write("lib/sub/a.dml", "source('both.dml') as both; source('up.dml') as up; source('beside.dml') as beside");
        for (String file :
                List.of("both.dml", "lib/both.dml", "lib/sub/both.dml", "lib/up.dml", "lib/sub/beside.dml")) {
            write(file, "f = function() {}");
        }
        Program program = load("setwd('lib') source('sub/a.dml') as a; source('both.dml') as set");
        assertThat(Stream.of("both::f", "up::f", "beside::f", "set::f")
                        .map(key -> Path.of(
                                program.functions().get(key).span().source().name())))
                .containsExactly(
                        Path.of("both.dml"),
                        Path.of("lib/up.dml"),
                        Path.of("lib/sub/beside.dml"),
                        Path.of("lib/both.dml"));
    }

    @Test
    void evalFindsFunctionsByNameAliasAndPath() throws IOException {
        write("a.dml", "f = function() {}");
        Program program = load("source('a.dml') as a; f = function() {} g = function() {}");
        Source main = program.functions().get("f").span().source();
        Source imported = program.functions().get("a::f").span().source();
        assertThat(Stream.of("f", "a::f", "./a.dml::f", "h").map(name -> program.resolve(main, name)))
                .containsExactly("f", "a::f", "a::f", null);
        assertThat(Stream.of("f", "g", "./a.dml::f", "a::f").map(name -> program.resolve(imported, name)))
                .containsExactly("a::f", "g", "a::f", null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            source("absent.dml") as a                    | main.dml:1:8: error: there is no file absent.dml
            source("") as a                              | main.dml:1:8: error: there is no file
            a::first() source("a.dml") as a              | main.dml:1:1: error: no earlier statement of this file declares the alias `a`
            source("a.dml") as a a::frist()              | did you mean `first`?
            source("a.dml") as a source("main.dml") as a | the alias `a` already stands for a.dml
            source("broken.dml") as b                    | broken.dml:2:5: error: expected a value
            """)
    void aWrongImportIsExplained(String script, String message) throws IOException {
        write("a.dml", "first = function() {}");
        write("broken.dml", "\nx = *");
        assertThat(assertThrows(ScriptError.class, () -> load(script)).render()).contains(message);
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsChangeNothing() throws IOException {
        assertThat(outline(load("\uFEFFx = 'é'\r\n# note\r\ny = 2\r\n").body())).isEqualTo("x = \"é\"; y = 2");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16, x = 1", "UTF-16LE, x = 1", "ISO-8859-1, x = \"é\""})
    void otherEncodingsAreRefusedWithTheRemedy(Charset encoding, String script) throws IOException {
        Files.writeString(folder.resolve("main.dml"), script, encoding);
        assertThat(assertThrows(ScriptError.class, this::loadMain).advice()).contains("save", "UTF-8");
    }

    @Test
    void aMissingScriptOrAFolderIsRefused() throws IOException {
        assertThatThrownBy(this::loadMain).isInstanceOf(ScriptError.class).hasMessage("there is no script main.dml");
        Files.createDirectory(folder.resolve("main.dml"));
        assertThatThrownBy(this::loadMain)
                .isInstanceOf(ScriptError.class)
                .hasMessageStartingWith("cannot read the script main.dml");
    }

    @Test
    void theSizeLimitCoversAFileAndAllFilesTogether() throws IOException {
        String half = "#" + "x".repeat(Limits.SIZE / 2) + "\n";
        write("a.dml", half);
        assertThatThrownBy(() -> load(half + half)).hasMessageStartingWith("main.dml takes the script past the limit");
        assertThatThrownBy(() -> load(half + "source('a.dml') as a"))
                .hasMessageStartingWith("a.dml takes the script past the limit");
    }

    @Test
    void importedFunctionsAreLimited() throws IOException {
        write(
                "a.dml",
                IntStream.range(0, 1_000)
                        .mapToObj(i -> "f" + i + " = function() {}\n")
                        .collect(Collectors.joining()));
        assertThatThrownBy(() -> load("source('a.dml') as a\n".repeat(Limits.IMPORTED_FUNCTIONS / 1_000 + 1)))
                .hasMessageContaining("more functions than the limit");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private Program load(String script) throws IOException {
        write("main.dml", script);
        return loadMain();
    }

    private Program loadMain() {
        return Parsing.load(
                ProgramLoader.readSource(folder.resolve("main.dml"), "main.dml"),
                folder,
                Map.of("n", "3"),
                Folders.ALL);
    }
}
