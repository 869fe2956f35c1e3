package dev.weft.cli.option;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.weft.cli.module.ModuleSettings;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** How a run finds its Spark: by an option, and behind that in a file of settings. */
final class SparkOptions {
    static final String MASTER = "--spark-master";

    private SparkOptions() {}

    static void addTo(CommandSpec spec) {
        spec.addOption(Grammar.valued(
                MASTER, "URL", "Spark's master, or a file like conf/spark.conf. Default: the site's, else embedded."));
    }

    /** Those under {@code weft}. */
    static Config settings(CommandSpec parsed, Path workingDirectory) {
        String master = parsed.findOption(MASTER).getValue();
        boolean namesFile = master != null && master.endsWith(".conf");
        return ModuleSettings.read(
                "spark",
                master == null || namesFile ? Map.of() : Map.of("weft.spark.master", master),
                namesFile ? workingDirectory.resolve(requireNonNull(master)) : null);
    }
}
