package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an embedded script can reach. */
class FoldersTest {
    @TempDir
    Path root;

    private Path granted;
    private Path secret;

    @BeforeEach
    void makeFiles() throws IOException {
        granted = Files.createDirectory(root.resolve("data"));
        secret = Files.createDirectory(root.resolve("data-secret"));
        for (Path folder : List.of(granted, secret)) {
            Files.writeString(folder.resolve("x.csv"), "1,2\n");
            Files.writeString(folder.resolve("lib.dml"), "f = function() return (int r) { r = 1 }");
        }
        Files.createSymbolicLink(granted.resolve("out"), secret);
        Files.createSymbolicLink(granted.resolve("link.csv"), secret.resolve("x.csv"));
        Files.createSymbolicLink(granted.resolve("dangling.csv"), secret.resolve("new.csv"));
        Files.createSymbolicLink(granted.resolve("inside.csv"), granted.resolve("x.csv"));
    }

    private void run(UnaryOperator<Weft.Builder> grants, String text) {
        try (Weft weft = grants.apply(Weft.builder().workingDirectory(granted)).build()) {
            weft.run(weft.script(text.replace("SECRET", secret.toString()).replace('\'', '"'))
                    .prepare()
                    .work());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print(sum(read('SECRET/x.csv')))",
                "print(sum(read('SECRET/missing.csv')))",
                "print(sum(read('../data-secret/x.csv')))",
                "print(sum(read('out/x.csv')))",
                "print(sum(read('link.csv')))",
                "write(1, 'SECRET/new.csv')",
                "write(1, 'out/new/deeper.csv')",
                "write(1, 'dangling.csv')",
                "write(1, 'missing/../../data-secret/new.csv')",
                "write(1, '.')",
                "parfor (i in 1:2, par=2) write(i, 'out/new' + i)",
                "source('SECRET/lib.dml') as lib",
                "source('out/lib.dml') as lib",
                "source('missing/../out/lib.dml') as lib",
                "source('../data-secret/lib.dml') as lib"
            })
    void refusesWhatLeadsOutOfTheGrantedFolder(String text) {
        assertThatThrownBy(() -> run(builder -> builder.allowWrite(granted), text))
                .hasMessageContaining("outside the folders granted");
        assertThat(secret.toFile().list()).containsExactlyInAnyOrder("x.csv", "lib.dml");
    }

    @Test
    void setwdLeadsNowhereElse() throws IOException {
        Files.move(secret.resolve("lib.dml"), secret.resolve("hidden.dml"));

        assertThatThrownBy(() ->
                        run(builder -> builder.allowRead(granted), "setwd('SECRET'); source('hidden.dml') as lib"))
                .hasMessageContaining("there is no file hidden.dml");
    }

    @Test
    void grantsNothingByDefaultAndNoWritingWithReading() {
        assertThatThrownBy(() -> run(builder -> builder, "print(sum(read('x.csv')))"))
                .hasMessageContaining("may not read");
        assertThatThrownBy(() -> run(builder -> builder, "source('lib.dml') as lib"))
                .hasMessageContaining("may not read");
        assertThatThrownBy(() -> run(builder -> builder.allowRead(granted), "write(1, 'new')"))
                .hasMessageContaining("may not write");
    }

    @Test
    void reachesWhatIsGranted() {
        run(
                builder -> builder.allowWrite(granted),
                "source('lib.dml') as lib\nwrite(read('inside.csv') + lib::f(), 'sub/y.csv', format='csv')");

        assertThat(granted.resolve("sub/y.csv")).content().contains("2").contains("3");
    }
}
