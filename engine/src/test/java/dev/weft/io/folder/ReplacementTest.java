package dev.weft.io.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.weft.data.Frame;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.DataWriter;
import dev.weft.io.FileFixture;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplacementTest extends FileFixture {
    private static final Matrix ONE = DenseMatrix.ofCell(1);

    @Test
    void createsFoldersAndRemovesAStaleSidecar() throws IOException {
        write(ONE, "a/b/m", "format=csv description=first");
        assertThat(content("a/b/m.mtd")).contains("\"description\" : \"first\"");
        write(DenseMatrix.column(2, 3), "a/b/m", "format=mm");
        assertThat(names("a/b")).containsExactly("m");
        assertThat(cells(read("a/b/m", ""))).isEqualTo("2 / 3");
    }

    @Test
    void aFailedWriteChangesNothing() throws IOException {
        write(ONE, "m", "format=csv");
        Frame unwritable = new Frame(1, List.of("a"), List.of(ValueType.STRING));
        unwritable.set(0, 0, new StringValue("two\nlines"));
        assertThatThrownBy(() -> write(unwritable, "m", "format=text")).hasMessageContaining("line break");
        assertThat(names("")).containsExactly("m", "m.mtd");
        assertThat(cells(read("m", ""))).isEqualTo("1");
    }

    @Test
    void replacesAFolderOfParts() throws IOException {
        for (String part : List.of("part-00000", "0-m-00001", "_SUCCESS", ".part-00000.crc", "._SUCCESS.crc")) {
            save("m/" + part, "9");
        }
        write(ONE, "m", "");
        assertThat(names("")).containsExactly("m", "m.mtd");
        assertThat(content("m")).isEqualTo("1 1 1.0\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", ".gitignore", "part-list.xlsx", "part-00001/inner"})
    void keepsAFolderThatHoldsAnythingElse(String other) throws IOException {
        save("m/part-00000", "9");
        save("m/" + other, "mine");
        assertThatThrownBy(() -> write(ONE, "m", ""))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("not a part file");
        assertThat(content("m/" + other) + content("m/part-00000")).isEqualTo("mine9");
        assertThat(names("")).containsExactly("m");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writesThroughALinkAndKeepsPermissions() throws IOException {
        Path real = Files.setPosixFilePermissions(
                folder.resolve(save("real", "old")), PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(folder.resolve("link"), real);
        write(ONE, "link", "format=csv");
        assertThat(content("real")).isEqualTo("1.0\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource({
        "rwx------, rw-r--r--, rw-------",
        "rwxr-xr-x, rw-r-----, rw-r-----",
        "rwxr-xr--, rw-rw-r--, rw-r-----",
        "rwxr-xr-x, rw-r--r--, rw-r--r--"
    })
    void aFileIsAsPrivateAsTheFolderThatItReplaces(String ofFolder, String ofPart, String expected) throws IOException {
        for (String name : List.of("direct", "moved")) {
            permit(save(name + "/part-00000", "9"), ofPart);
            permit(name, ofFolder);
        }
        replaceBothWays();
        for (String name : List.of("direct", "direct.mtd", "moved", "moved.mtd")) {
            assertThat(permissions(name)).as(name).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"rw-r-----", "rw-rw-r--"})
    void keepsOwnerAndGroup(String permissions) throws IOException {
        UserPrincipalLookupService users = folder.getFileSystem().getUserPrincipalLookupService();
        for (String name : List.of("direct", "moved")) {
            PosixFileAttributeView view = Files.getFileAttributeView(
                    permit(save(name, "a longer, older content"), permissions), PosixFileAttributeView.class);
            try {
                view.setGroup(users.lookupPrincipalByGroupName("4322"));
                view.setOwner(users.lookupPrincipalByName("4321"));
            } catch (IOException e) {
                abort("only root can give files away");
            }
        }
        replaceBothWays();
        for (String name : List.of("direct", "direct.mtd", "moved", "moved.mtd")) {
            assertThat(Files.readAttributes(folder.resolve(name), "unix:uid,gid"))
                    .isEqualTo(Map.of("uid", 4321, "gid", 4322));
            assertThat(permissions(name)).isEqualTo(permissions);
        }
        assertThat(names("")).containsExactly("direct", "direct.mtd", "moved", "moved.mtd");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aTraceStaysMorePrivateThanItsData() throws IOException {
        DataPath data = new DataPath("m", permit(save("m", "1"), "rw-r--r--"), Folders.ALL);
        Path trace = permit(save("m.trace", "old"), "rw-------");
        Access former = Access.of(trace);
        Files.delete(trace);
        Replacement.writeBeside(data, ".trace", new byte[1], former);
        assertThat(permissions("m.trace")).isEqualTo("rw-------");
    }

    private void replaceBothWays() throws IOException {
        write(ONE, "direct", "format=csv");
        write(ONE, "staged", "format=csv");
        Replacement.move(folder.resolve("staged"), new DataPath("moved", folder.resolve("moved"), Folders.ALL));
        Files.deleteIfExists(folder.resolve("staged"));
        Files.deleteIfExists(folder.resolve("staged.mtd"));
        assertThat(content("direct")).isEqualTo(content("moved")).isEqualTo("1.0\n");
    }

    private Path permit(String name, String permissions) throws IOException {
        return Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString(permissions));
    }

    private String permissions(String name) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name)));
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"hdfs:/x", "hdfs://host/x", "S3A:/b/x", "file:/x", "file:x", "my+fs:/x", "C:/x", "~/x"})
    void refusesAPathThatMeansAnotherPlace(String path) {
        assertThatThrownBy(() -> write(ONE, path, ""))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining(path);
        assertThat(readError(path, "")).doesNotContain("no such file");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"run:1.csv", "12:30/x", "./hdfs:/x", "~x"})
    void takesALocalNameThatOnlyResemblesOne(String path) {
        write(ONE, path, "");
        assertThat(folder.resolve(path)).exists();
    }

    @Test
    void neverReplacesTheWorkingDirectory() {
        DataPath here = new DataPath(".", folder, Folders.ALL);
        assertThatThrownBy(() -> DataWriter.write(ONE, here, new FileOptions(), script.workspace()))
                .hasMessageContaining("names no file");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void movesAStagedFileIntoPlace() throws IOException {
        write(ONE, "out/m", "format=csv");
        write(DenseMatrix.ofCell(2), "staged", "format=mm");
        Replacement.move(folder.resolve("staged"), new DataPath("out/m", folder.resolve("out/m"), Folders.ALL));
        assertThat(names("out")).containsExactly("m");
        assertThat(cells(read("out/m", ""))).isEqualTo("2");
    }

    @Test
    void messagesShowThePathAsTheScriptGaveIt() {
        assertThat(readError("no/such.csv", ""))
                .contains("cannot read no/such.csv: no such file")
                .doesNotContain(folder.toString());
        save("file", "");
        assertThatThrownBy(() -> write(ONE, "file/m", ""))
                .hasMessage("cannot write file/m: a file stands where a folder is needed");
    }

    private List<String> names(String subfolder) throws IOException {
        return Parts.entries(folder.resolve(subfolder)).stream()
                .map(path -> path.getFileName().toString())
                .toList();
    }
}
