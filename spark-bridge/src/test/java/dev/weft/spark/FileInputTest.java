package dev.weft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actors.remote.Remotes;
import dev.weft.program.ParforOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Rig.Shared.class)
class FileInputTest {
    private static final String SENT = "cells of slices sent by the driver";

    @TempDir
    Path folder;

    private String script(Rig rig, String format, String slice) {
        Path file = folder.resolve("data: " + format);
        assertThat(rig.run("write(rand(rows=600, cols=600, seed=1), '%s', format='%s')".formatted(file, format))
                        .error())
                .isEmpty();
        return """
                X = read('%s'); R = matrix(0, 600, 1)
                parfor (i in 1:nrow(X)) R[i, 1] = sum(%s)
                print(toString(R, rows=600, decimal=17))
                """.formatted(file, slice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv    | X[i, ]                  | REMOTE_SPARK_DP | spark-dp (X by row)
            csv    | X[, i]                  | REMOTE_SPARK_DP | spark-dp (X by column)
            binary | X[i, ]                  | REMOTE_SPARK_DP | spark-dp (X by row)
            csv    | X[(i * i) %% 600 + 1, ] | REMOTE_SPARK    | spark
            """)
    void executorsReadTheFileThemselves(String format, String slice, ParforOptions.Mode mode, String place, Rig rig) {
        String script = script(rig, format, slice);

        // With little memory, so that the file stays where it is in either mode.
        Rig.Ran ran = rig.run(script, settings -> settings.mode(mode).memoryBytes(2 << 20));

        assertThat(ran.transcript()).isEqualTo(rig.run(script).transcript());
        assertThat(ran.log()).contains("{" + place + " executor");
        assertThat(ran.counter("files indexed")).isEqualTo(1);
        assertThat(ran.counter("file splits parsed")).as("by the driver").isZero();
        assertThat(ran.counter(SENT)).isZero();
        assertThat(ran.counter("broadcasts made")).as("only the body").isEqualTo(1);
    }

    @Test
    void theDriverSendsWhatAnExecutorCannotFind(Rig rig, @TempDir Path mounted) throws IOException {
        String script = script(rig, "csv", "X[i, ]");
        List<Object> local = rig.run(script).transcript();
        try (Remotes remotes = rig.connect("spark.mounts { \"%s\" = \"file:%s\" }".formatted(folder, mounted))) {
            Supplier<Rig.Ran> run =
                    () -> rig.run(remotes, script, settings -> settings.mode(ParforOptions.Mode.REMOTE_SPARK_DP));
            Rig.Ran missing = run.get();
            Path copy = Files.copy(folder.resolve("data: csv"), mounted.resolve("data: csv"));
            Rig.Ran found = run.get();
            Files.writeString(copy, Files.readString(copy).replace('1', '2'));
            Rig.Ran stale = run.get();

            assertThat(List.of(missing, found, stale))
                    .extracting(Rig.Ran::transcript)
                    .containsOnly(local);
            assertThat(missing.counter(SENT)).isGreaterThanOrEqualTo(600 * 600);
            assertThat(found.counter(SENT)).isZero();
            assertThat(stale.counter(SENT)).isGreaterThanOrEqualTo(600 * 600);
        }
    }
}
