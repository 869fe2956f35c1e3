package dev.weft.cli.option;

import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.Remotes;
import dev.weft.cli.module.ModuleSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The modules whose backends the planner may choose, by what a command line allows and the user has configured. */
public final class Candidates {
    private Candidates() {}

    public static Set<String> of(CommandArguments arguments) {
        String platform = arguments.text("-exec", "hybrid");
        Set<String> modules = new HashSet<>();
        if (platform.equalsIgnoreCase("spark")) {
            modules.add(BackendModule.SPARK.name());
        }
        if (!platform.equalsIgnoreCase("singlenode") && mayBeConfigured(arguments)) {
            modules.addAll(Remotes.configured(ModuleOptions.all(arguments), List.of()));
        }
        return modules;
    }

    /** Parsing the settings would slow every start, so first see whether anything speaks of a backend. */
    private static boolean mayBeConfigured(CommandArguments arguments) {
        if (arguments.has(ModuleOptions.CLUSTER) || arguments.has(ModuleOptions.MASTER)) {
            return true;
        }
        Set<String> properties = System.getProperties().stringPropertyNames();
        for (BackendModule module : BackendModule.ALL) {
            for (String property : properties) {
                if (property.startsWith("weft." + module.name() + ".") || property.startsWith("config.")) {
                    return true;
                }
            }
            if (mayNameBackend(ModuleSettings.usualFile(module.name()))) {
                return true;
            }
        }
        return false;
    }

    /** One module's file may hold another's settings too. */
    private static boolean mayNameBackend(@Nullable Path file) {
        if (file == null || !file.toFile().exists()) {
            return false;
        }
        try {
            for (String line : Files.readAllLines(file)) {
                for (BackendModule module : BackendModule.ALL) {
                    if (!line.strip().startsWith("#") && (line.contains(module.target()) || line.contains("include"))) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            // Its parser says what is wrong.
            return true;
        }
    }
}
