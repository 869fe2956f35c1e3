package dev.weft.cli.module;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigValueFactory;
import dev.weft.runtime.ScriptError;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of an optional module: its options first, then system properties, then its file. */
public final class ModuleSettings {
    /** The settings whose keys are names of another program's, with dots in them. */
    private static final List<String> TABLES = List.of("weft.spark.conf", "weft.spark.mounts");

    private ModuleSettings() {}

    /**
     * Returns those under {@code weft}.
     *
     * @param named null for the file of the module's name in the project's {@code conf}, if there is one
     */
    public static Config read(String module, Map<String, ?> given, @Nullable Path named) {
        Path usual = usualFile(module);
        String sample = "conf/" + module + ".conf is a sample";
        try {
            Config file =
                    named != null ? read(named, false) : usual == null ? ConfigFactory.empty() : read(usual, true);
            return ConfigFactory.parseMap(given, "the command line")
                    .withFallback(systemProperties())
                    .withFallback(file)
                    .withFallback(ConfigFactory.empty().atKey("weft"))
                    .resolve()
                    .getConfig("weft");
        } catch (ConfigException.Parse e) {
            // Its message quotes the text, which may be a secret.
            throw new ScriptError(
                    e.origin().description() + ": this is not valid HOCON",
                    "close each bracket, and put a value with signs such as : @ $ in double quotes; " + sample);
        } catch (ConfigException e) {
            throw new ScriptError(String.valueOf(e.getMessage()), "check the file; " + sample);
        }
    }

    /** HOCON would cut a table's names at their dots, and drop one that is the start of another. */
    private static Config systemProperties() {
        Config properties = ConfigFactory.defaultOverrides();
        for (String table : TABLES) {
            Map<String, String> entries = new HashMap<>();
            for (String property : System.getProperties().stringPropertyNames()) {
                if (property.startsWith(table + ".")) {
                    entries.put(property.substring(table.length() + 1), System.getProperty(property));
                }
            }
            if (!entries.isEmpty()) {
                properties = properties.withValue(table, ConfigValueFactory.fromMap(entries, "system properties"));
            }
        }
        return properties;
    }

    public static @Nullable Path usualFile(String module) {
        return inHome("conf/" + module + ".conf");
    }

    /** A path in the checkout or the release. Null without the launcher, which tells where that is. */
    static @Nullable Path inHome(String path) {
        String home = System.getProperty("weft.home");
        return home == null ? null : Path.of(home, path);
    }

    private static Config read(Path file, boolean optional) {
        return ConfigFactory.parseFile(
                file.toFile(), ConfigParseOptions.defaults().setAllowMissing(optional));
    }
}
