package dev.weft.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weft.Weft;
import dev.weft.lineage.Trace;
import dev.weft.tests.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the path of {@code write} holds for every other path too. */
@DisabledOnOs(OS.WINDOWS)
class PathOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--checkpoint hdfs:/x -s print(1)",
                "--scratch hdfs:/x -s print(1)",
                "--report hdfs:/x -s print(1)",
                "run hdfs:/x",
                "replay hdfs:/x",
                "-s source('hdfs:/x')as\tlib",
                "-s parfor(i\tin\t1:2)write(i,'hdfs'+':/x'+i)"
            })
    void refusesAUrl(String arguments) {
        Outcome outcome = Outcome.of(folder, arguments.split(" "));
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains("URLs such as hdfs:/x");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theJavaApiRefusesOneForACheckpoint() {
        try (Weft weft = Weft.builder().build()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> weft.script("x = 1").prepare().work().checkpoint(Path.of("hdfs://host/x")))
                    .withMessageContaining("URLs such as hdfs:/host/x");
        }
    }

    @Test
    void aNewTraceIsAsPrivateAsTheOldOne() throws IOException {
        String[] arguments = {"-lineage", "-s", "write(1, 'x')"};
        Outcome.of(folder, arguments);
        Path trace = Files.setPosixFilePermissions(
                folder.resolve("x" + Trace.EXTENSION), PosixFilePermissions.fromString("rw-------"));
        assertThat(Outcome.of(folder, arguments).status()).isZero();
        assertThat(Files.getPosixFilePermissions(trace)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
