package dev.weft.cli;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import dev.weft.runtime.ScriptError;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of an optional module: its options first, then system properties, then its file. */
final class ModuleSettings {

    private ModuleSettings() {}

    /**
     * Returns those under {@code weft}.
     *
     * @param named null for the file of the module's name in the project's {@code conf}, if there is one
     */
    static Config read(String module, Map<String, ?> given, @Nullable Path named) {
        Path usual = usualFile(module);
        try {
            Config file =
                    named != null ? read(named, false) : usual == null ? ConfigFactory.empty() : read(usual, true);
            return ConfigFactory.parseMap(given, "the command line")
                    .withFallback(ConfigFactory.defaultOverrides())
                    .withFallback(file)
                    .withFallback(ConfigFactory.empty().atKey("weft"))
                    .resolve()
                    .getConfig("weft");
        } catch (ConfigException e) {
            throw new ScriptError(
                    String.valueOf(e.getMessage()), "check the file; conf/" + module + ".conf is a sample");
        }
    }

    static @Nullable Path usualFile(String module) {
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
