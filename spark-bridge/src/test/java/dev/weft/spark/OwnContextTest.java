package dev.weft.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.Shared.class)
class OwnContextTest {
    private static SparkConf configure(String settings) {
        return OwnContext.configure(Rig.settings(settings).getConfig("spark"));
    }

    @Test
    void embeddedSparkListensOnLoopbackBehindASecret(Rig rig) {
        assertThat(configure("").get("spark.master")).isEqualTo("local[*]");
        assertThat(rig.spark.sc().uiWebUrl().isEmpty()).isTrue();
        assertThat(rig.spark.env().rpcEnv().address().host()).isEqualTo("127.0.0.1");
        assertThat(rig.spark.env().blockManager().blockManagerId().host()).isEqualTo("127.0.0.1");
        assertThat(rig.spark.env().securityManager().isAuthenticationEnabled()).isTrue();
    }

    @Test
    void settingsWinOverTheDefaults() {
        SparkConf conf = configure("""
                spark.master = "spark://127.0.0.1:7077"
                spark.conf { spark.ui.enabled = true, "spark.executor.memory" = 4g, spark.jars = "a.jar,b.jar" }
                """);

        assertThat(conf.get("spark.master")).isEqualTo("spark://127.0.0.1:7077");
        assertThat(conf.get("spark.driver.host")).isEqualTo("127.0.0.1");
        assertThat(conf.get("spark.ui.enabled")).isEqualTo("true");
        assertThat(conf.get("spark.executor.memory")).isEqualTo("4g");
        assertThat(conf.get("spark.jars")).startsWith("a.jar,b.jar");
    }
}
