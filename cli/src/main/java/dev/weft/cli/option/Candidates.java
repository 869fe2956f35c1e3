package dev.weft.cli.option;

import com.typesafe.config.Config;
import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.Remotes;
import dev.weft.cli.module.ModuleSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The modules whose backends the planner may choose, by what a command line allows and the user has configured. */
final class Candidates {
    private Candidates() {}

    static Set<String> of(CommandSpec parsed, Supplier<Config> settings) {
        String platform = Objects.requireNonNullElse(parsed.findOption("-exec").getValue(), "hybrid");
        Set<String> modules = new HashSet<>();
        if (platform.equalsIgnoreCase("spark")) {
            modules.add(BackendModule.SPARK.name());
        }
        if (!platform.equalsIgnoreCase("singlenode") && mayBeConfigured(parsed)) {
            modules.addAll(Remotes.configured(settings.get(), List.of()));
        }
        return modules;
    }

    /** Parsing the settings would slow every start, so first see whether anything speaks of a backend. */
    private static boolean mayBeConfigured(CommandSpec parsed) {
        for (String name : List.of(ClusterOptions.CLUSTER, SparkOptions.MASTER)) {
            if (parsed.findOption(name).getValue() != null) {
                return true;
            }
        }
        Set<String> properties = System.getProperties().stringPropertyNames();
        for (BackendModule module : BackendModule.ALL) {
            for (String property : properties) {
                if (property.startsWith("weft." + module.name() + ".") || property.startsWith("config.")) {
                    return true;
                }
            }
            if (mayName(module.target(), ModuleSettings.usualFile(module.name()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayName(String key, @Nullable Path file) {
        if (file == null || !file.toFile().exists()) {
            return false;
        }
        try {
            for (String line : Files.readAllLines(file)) {
                if (!line.strip().startsWith("#") && (line.contains(key) || line.contains("include"))) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            // Its parser says what is wrong.
            return true;
        }
    }
}
