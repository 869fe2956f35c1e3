package dev.weft.cli.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkSiteTest {
    private static final Path BRIDGE = Path.of("module/weft-spark-1.jar");
    private static final Path FETCHED = Path.of("module/spark-core_2.13-4.3.0.jar");

    @TempDir
    Path home;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return Files.writeString(home.resolve(name), text);
    }

    private SparkSite site() {
        return new SparkSite(Map.of("SPARK_HOME", home.toString()));
    }

    @Test
    void readsTheDefaultsAsSparkSubmitDoes() throws IOException {
        write("conf/spark-defaults.conf", """
                # spark.master yarn
                spark.authenticate.secret   hush\s
                spark.authenticate=true
                spark.submit.deployMode     client
                spark.executor.userClassPathFirst true
                java.io.tmpdir              /elsewhere
                """);

        assertThat(site().properties())
                .isEqualTo(Map.of("spark.authenticate", "true", "spark.authenticate.secret", "hush"));
    }

    @Test
    void aNamedFolderReplacesThatOfTheHome() throws IOException {
        write("conf/spark-defaults.conf", "spark.cores.max 1");
        Path other =
                write("other/spark-defaults.conf", "spark.authenticate true").getParent();

        assertThat(new SparkSite(Map.of("SPARK_HOME", home.toString(), "SPARK_CONF_DIR", other.toString()))
                        .properties())
                .isEqualTo(Map.of("spark.authenticate", "true"));
    }

    @Test
    void takesTheVariablesOfTheScriptBehindTheDefaults() throws IOException {
        write("conf/spark-env.sh", """
                SPARK_LOCAL_IP=10.0.0.$((4 + 5))
                export SPARK_EXECUTOR_MEMORY=2g HADOOP_CONF_DIR=$SPARK_HOME/hadoop
                """);
        write("conf/spark-defaults.conf", "spark.executor.memory 4g");

        assertThat(site().properties())
                .isEqualTo(Map.of("spark.driver.host", "10.0.0.9", "spark.executor.memory", "4g"));
        assertThat(site().classPath(List.of(FETCHED))).endsWith(home.resolve("conf"), home.resolve("hadoop"));
    }

    @Test
    void refusesSettingsThatItCannotRead() throws IOException {
        Files.createDirectories(home.resolve("conf/spark-defaults.conf"));
        assertThatThrownBy(this::site).hasMessageContainingAll("cannot read Spark's settings", "spark-defaults.conf");

        write("conf/spark-env.sh", "exit 1");
        assertThatThrownBy(this::site).hasMessageContaining("spark-env.sh: it exits before its end");
    }

    @Test
    void theInstalledSparkReplacesTheFetchedOne() throws IOException {
        assertThat(new SparkSite(Map.of()).classPath(List.of(FETCHED, BRIDGE))).containsExactly(BRIDGE, FETCHED);
        assertThatThrownBy(() -> site().classPath(List.of(BRIDGE))).hasMessageContaining("SPARK_HOME has no jars/");

        Path installed = write("jars/spark-core_2.13-4.0.1.jar", "");

        assertThat(site().classPath(List.of(FETCHED, BRIDGE))).containsExactly(BRIDGE, installed, home.resolve("conf"));
    }
}
