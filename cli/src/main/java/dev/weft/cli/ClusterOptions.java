package dev.weft.cli;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import dev.weft.runtime.ScriptError;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** How every command finds its cluster: by options, and behind those in a file of settings. */
final class ClusterOptions {
    static final String CLUSTER = "--cluster";
    static final String CREDENTIAL = "--credential";

    /** The launcher sets it. */
    private static final String HOME_PROPERTY = "weft.home";

    private ClusterOptions() {}

    static void addTo(CommandSpec spec, String purpose) {
        spec.addOption(
                Grammar.valued(CLUSTER, "NODES", purpose + ", as host:port,... or as a file like conf/cluster.conf."));
        spec.addOption(Grammar.valued(CREDENTIAL, "FILE", "The cluster's credential. Default: ~/.weft/cluster.pem."));
    }

    /** Those under {@code weft}. */
    static Config settings(CommandSpec parsed, Path workingDirectory) {
        String cluster = parsed.findOption(CLUSTER).getValue();
        String credential = parsed.findOption(CREDENTIAL).getValue();
        boolean namesFile = cluster != null && cluster.endsWith(".conf");
        Map<String, Object> given = new HashMap<>();
        if (cluster != null && !namesFile) {
            given.put("weft.cluster.addresses", List.of(cluster.split(",", -1)));
        }
        if (credential != null) {
            given.put(
                    "weft.cluster.credential",
                    workingDirectory.resolve(credential).toString());
        }
        Path usual = usualFile();
        try {
            Config file = namesFile
                    ? read(workingDirectory.resolve(requireNonNull(cluster)), false)
                    : usual == null ? ConfigFactory.empty() : read(usual, true);
            return ConfigFactory.parseMap(given, "the command line")
                    .withFallback(ConfigFactory.defaultOverrides().withOnlyPath("weft"))
                    .withFallback(file)
                    .withFallback(ConfigFactory.empty().atKey("weft"))
                    .resolve()
                    .getConfig("weft");
        } catch (ConfigException e) {
            throw new ScriptError(String.valueOf(e.getMessage()), "check the file; conf/cluster.conf is a sample");
        }
    }

    static @Nullable Path usualFile() {
        String home = System.getProperty(HOME_PROPERTY);
        return home == null ? null : Path.of(home, "conf", "cluster.conf");
    }

    private static Config read(Path file, boolean optional) {
        return ConfigFactory.parseFile(
                file.toFile(), ConfigParseOptions.defaults().setAllowMissing(optional));
    }
}
