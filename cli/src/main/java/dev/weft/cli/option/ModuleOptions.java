package dev.weft.cli.option;

import com.typesafe.config.Config;
import dev.weft.actors.remote.BackendModule;
import dev.weft.cli.module.ModuleSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a command finds its cluster or its Spark: by options, and behind those in a file of settings. */
public final class ModuleOptions {
    static final String CLUSTER = "--cluster";
    static final String CREDENTIAL = "--credential";
    static final String MASTER = "--spark-master";

    private ModuleOptions() {}

    /** The settings under {@code weft} for the cluster module. */
    public static Config cluster(CommandArguments arguments) {
        String nodes = arguments.text(CLUSTER);
        Path file = fileOf(nodes, arguments);
        Map<String, Object> given = new HashMap<>();
        if (nodes != null && file == null) {
            given.put("weft.cluster.addresses", List.of(nodes.split(",", -1)));
        }
        String credential = arguments.text(CREDENTIAL);
        if (credential != null) {
            given.put("weft.cluster.credential", arguments.path(credential).toString());
        }
        return ModuleSettings.read(BackendModule.CLUSTER.name(), given, file);
    }

    /** Those for both modules. */
    public static Config all(CommandArguments arguments) {
        String master = arguments.text(MASTER);
        Path file = fileOf(master, arguments);
        Map<String, String> given = master == null || file != null ? Map.of() : Map.of("weft.spark.master", master);
        String spark = BackendModule.SPARK.name();
        return ModuleSettings.read(spark, given, file).withOnlyPath(spark).withFallback(cluster(arguments));
    }

    private static @Nullable Path fileOf(@Nullable String value, CommandArguments arguments) {
        return value != null && value.endsWith(".conf") ? arguments.workingDirectory.resolve(value) : null;
    }
}
