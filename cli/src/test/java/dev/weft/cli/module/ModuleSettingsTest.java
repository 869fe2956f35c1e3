package dev.weft.cli.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleSettingsTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("my.conf"), text);
    }

    @Test
    void keepsASystemPropertyThatIsTheStartOfAnother() throws IOException {
        Path file = file("""
                weft.spark.conf { "spark.authenticate" = false, "spark.authenticate.enableSaslEncryption" = yes }
                """);
        Map<String, String> given = Map.of(
                "weft.spark.conf.spark.authenticate", "true", "weft.spark.conf.spark.authenticate.secret", "hush");
        System.getProperties().putAll(given);
        ConfigFactory.invalidateCaches();
        try {
            assertThat(ModuleSettings.read("spark", Map.of(), file)
                            .getObject("spark.conf")
                            .unwrapped())
                    .isEqualTo(Map.of(
                            "spark.authenticate", "true",
                            "spark.authenticate.secret", "hush",
                            "spark.authenticate.enableSaslEncryption", "yes"));
        } finally {
            given.keySet().forEach(System::clearProperty);
            ConfigFactory.invalidateCaches();
        }
    }

    @Test
    void doesNotQuoteASecretThatItCannotParse() throws IOException {
        Path file = file("weft.spark.conf {\n  \"spark.authenticate.secret\" = a,hush@x\n}");

        assertThatThrownBy(() -> ModuleSettings.read("spark", Map.of(), file))
                .isInstanceOfSatisfying(
                        ScriptError.class,
                        error -> assertThat(error.render())
                                .contains("my.conf: 2: this is not valid HOCON")
                                .doesNotContain("hush"));
    }
}
