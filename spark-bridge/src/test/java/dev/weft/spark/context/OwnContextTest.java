package dev.weft.spark.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.weft.runtime.ScriptError;
import dev.weft.spark.Rig;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Rig.Shared.class)
class OwnContextTest {
    private static SparkConf configure(String settings) {
        return OwnContext.configure(
                Settings.of(ConfigFactory.parseString(settings).resolve()));
    }

    @ParameterizedTest
    @CsvSource({
        "spark.mastr = local, no setting weft.spark.mastr",
        "spark.partition-size = 0, is 0 bytes",
        "spark.same-arithmetic = maybe, BOOLEAN"
    })
    void refusesAWrongSettingBeforeSparkStarts(String settings, String message) {
        assertThatThrownBy(() -> configure(settings))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining(message);
    }

    @Test
    void embeddedSparkListensOnLoopbackBehindASecret(Rig rig) {
        assertThat(configure("").get("spark.master")).isEqualTo("local[*]");
        assertThat(rig.spark.sc().uiWebUrl().isEmpty()).isTrue();
        assertThat(rig.spark.env().rpcEnv().address().host()).isEqualTo("127.0.0.1");
        assertThat(rig.spark.env().blockManager().blockManagerId().host()).isEqualTo("127.0.0.1");
        assertThat(rig.spark.env().securityManager().isAuthenticationEnabled()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spark.authenticate = true, spark.authenticate.secret = hush",
                "spark.authenticate.secret = hush, spark.authenticate = true",
                "spark { authenticate = true, authenticate { secret = hush } }",
                "spark.authenticate = true, spark.authenticate.secret = ${?NOT_SET}"
            })
    void refusesNamesThatHoconWouldLetReplaceEachOther(String lines) {
        assertThatThrownBy(() -> configure("spark.conf { " + lines + " }"))
                .isInstanceOfSatisfying(
                        ScriptError.class,
                        error -> assertThat(error.render())
                                .contains("String: 1: the name spark.authenticate", "in double quotes")
                                .doesNotContain("hush"));
    }

    @Test
    void takesACommonNameWithoutQuotes() {
        assertThat(configure("spark.conf { spark.executor.memory = 3g }").get("spark.executor.memory"))
                .isEqualTo("3g");
    }

    @Test
    void theSecurityLinesOfTheSampleTurnAuthenticationOn() throws IOException {
        String sample = Files.readString(Rig.PROJECT.resolve("conf/spark.conf")).replaceAll("# (\\S+ = )", "$1");

        SparkConf conf = OwnContext.configure(Settings.of(ConfigFactory.parseString(sample + "SPARK_SECRET = 007")
                .resolve()
                .getConfig("weft")));

        assertThat(conf.get("spark.authenticate", "false")).isEqualTo("true");
        assertThat(conf.get("spark.authenticate.secret")).isEqualTo("007");
        assertThat(conf.get("spark.network.crypto.enabled")).isEqualTo("true");
    }

    @Test
    void settingsWinOverTheDefaults() {
        SparkConf conf = configure("""
                spark.master = "spark://127.0.0.1:7077"
                spark.conf { "spark.ui.enabled" = true, "spark.executor.memory" = 4g, "spark.jars" = "a.jar,b.jar" }
                """);

        assertThat(conf.get("spark.master")).isEqualTo("spark://127.0.0.1:7077");
        assertThat(conf.get("spark.driver.host")).isEqualTo("127.0.0.1");
        assertThat(conf.get("spark.ui.enabled")).isEqualTo("true");
        assertThat(conf.get("spark.executor.memory")).isEqualTo("4g");
        assertThat(conf.get("spark.jars")).startsWith("a.jar,b.jar");
    }
}
