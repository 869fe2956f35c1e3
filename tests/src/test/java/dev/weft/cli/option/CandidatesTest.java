package dev.weft.cli.option;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CandidatesTest {
    @AfterEach
    void forgetHome() {
        System.clearProperty("weft.home");
    }

    @Test
    void aBackendCountsInWhicheverFileItsSettingTakesEffect(@TempDir Path home) throws IOException {
        System.setProperty("weft.home", home.toString());
        Path file = Files.createDirectory(home.resolve("conf")).resolve("cluster.conf");
        Options options = new Options(home);

        Files.writeString(file, "# weft.spark.master = local");
        assertThat(Candidates.of(options)).isEmpty();

        Files.writeString(file, "weft.spark.master = local");
        assertThat(ModuleOptions.all(options).getString("spark.master")).isEqualTo("local");
        assertThat(Candidates.of(options)).containsExactly("spark");
    }
}
