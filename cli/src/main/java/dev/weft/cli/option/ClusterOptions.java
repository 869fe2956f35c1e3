package dev.weft.cli.option;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.weft.cli.module.ModuleSettings;
import dev.weft.runtime.LocalPaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** How every command finds its cluster: by options, and behind those in a file of settings. */
public final class ClusterOptions {
    static final String CLUSTER = "--cluster";
    static final String CREDENTIAL = "--credential";

    private ClusterOptions() {}

    public static void addTo(CommandSpec spec, String purpose) {
        spec.addOption(
                Grammar.valued(CLUSTER, "NODES", purpose + ", as host:port,... or as a file like conf/cluster.conf."));
        spec.addOption(Grammar.valued(CREDENTIAL, "FILE", "The cluster's credential. Default: ~/.weft/cluster.pem."));
    }

    /** Those under {@code weft}. */
    public static Config settings(CommandSpec parsed, Path workingDirectory) {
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
                    LocalPaths.resolve(workingDirectory, credential).toString());
        }
        return ModuleSettings.read(
                "cluster", given, namesFile ? workingDirectory.resolve(requireNonNull(cluster)) : null);
    }
}
