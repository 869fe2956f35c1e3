package dev.weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.folder.Replacement;
import dev.weft.runtime.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A script may read {@code in} and write {@code out}. Nothing in {@code other} may be read, changed or learnt of. */
@DisabledOnOs(OS.WINDOWS)
class GrantedFoldersTest extends FileFixture {
    private static final Matrix ONE = DenseMatrix.ofCell(1);
    private static final String REFUSAL = "outside the folders granted";

    @BeforeEach
    void grant() {
        save("in/m.csv", "1\n2");
        save("out/old.csv", "3");
        save("other/private", "{\"header\": true}");
        script.grant(Folders.of(List.of(folder.resolve("in")), List.of(folder.resolve("out"))));
    }

    @ParameterizedTest
    @CsvSource({
        "in/link.csv, in/link.csv",
        "in/m.csv.mtd, in/m.csv",
        "in/parts/part-1, in/parts",
        "in/up, in/up/private"
    })
    void refusesToReadThroughALinkWhetherOrNotItsTargetExists(String link, String path) throws IOException {
        save("in/parts/part-0", "1");
        Set<String> messages = new HashSet<>();
        for (String target : List.of("other/private", "other", "other/absent")) {
            link(link, target);
            messages.add(readError(path, "format=csv"));
        }
        assertThat(messages).singleElement().asString().contains(REFUSAL);
    }

    @Test
    void followsLinksWithinTheGrant() throws IOException {
        link("in/parts/part-0", "out/old.csv");
        link("out/link.csv", "out/old.csv");
        write(ONE, "out/link.csv", "format=csv");
        assertThat(cells(read("in/parts", "format=csv"))).isEqualTo("1");
    }

    @Test
    void doesNotSeeASidecarBesideTheGrantedFolder() {
        save("in.mtd", "{\"header\": true}");
        assertThat(cells(read("in", ""))).isEqualTo("1 / 2");
    }

    @ParameterizedTest
    @CsvSource({
        "out/m, other/private, out/m",
        "out/m, other/absent, out/m",
        "out/m, in/m.csv, out/m",
        "out/m, out, out/m",
        "out/m.mtd, other/private, out/m",
        "out/up, other, out/up/new/m",
        "out/unused, other, out"
    })
    void refusesToWriteThroughALinkAndLeavesNothingBehind(String link, String target, String path) throws IOException {
        link(link, target);
        List<Path> before = everything();
        assertThatThrownBy(() -> write(ONE, path, "format=csv")).hasMessageContaining(REFUSAL);
        DataPath place = new DataPath(path, folder.resolve(path), script.folders());
        assertThatThrownBy(() -> Replacement.move(folder.resolve("out/old.csv"), place))
                .hasMessageContaining(REFUSAL);
        assertThat(everything()).isEqualTo(before);
        assertThat(content("other/private") + content("in/m.csv")).isEqualTo("{\"header\": true}1\n2");
    }

    private void link(String name, String target) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.deleteIfExists(folder.resolve(name));
        Files.createSymbolicLink(folder.resolve(name), folder.resolve(target));
    }

    private List<Path> everything() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }
}
