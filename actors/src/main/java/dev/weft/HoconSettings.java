package dev.weft;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.weft.runtime.Spelling;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Reads the settings that {@code reference.conf} describes into a builder. */
final class HoconSettings {
    private static final String AUTOMATIC = "auto";

    private final Config weft;

    private HoconSettings(Config weft) {
        this.weft = weft;
    }

    static void apply(Config given, Weft.Builder builder) {
        Config reference = ConfigFactory.defaultReference(Weft.class.getClassLoader());
        Config weft =
                given.withFallback(reference.withOnlyPath("weft")).resolve().getConfig("weft");
        Set<String> known = ConfigFactory.parseResources(Weft.class.getClassLoader(), "reference.conf")
                .getObject("weft")
                .keySet();
        for (String key : weft.root().keySet()) {
            if (!known.contains(key)) {
                ConfigException unknown = new ConfigException.BadPath(
                        weft.root().get(key).origin(),
                        "weft." + key,
                        "there is no such setting; " + Spelling.suggest(key, known, "see Weft's reference.conf"));
                // A system property may be meant for something else.
                if (!ConfigFactory.systemProperties().hasPath(ConfigUtil.joinPath("weft", key))) {
                    throw unknown;
                }
                LoggerFactory.getLogger(Weft.class).warn(unknown.getMessage());
            }
        }
        builder.config = weft;
        new HoconSettings(weft).applyTo(builder);
    }

    private void applyTo(Weft.Builder builder) {
        set("threads", key -> builder.threads(weft.getInt(key)));
        set("memory", key -> builder.memoryBytes(weft.getBytes(key)));
        set("stack-size", key -> builder.stackBytes(weft.getBytes(key)));
        set("max-running-jobs", key -> builder.maxRunningJobs(weft.getInt(key)));
        set("max-queued-jobs", key -> builder.maxQueuedJobs(weft.getInt(key)));
        set("working-directory", key -> builder.workingDirectory(Path.of(weft.getString(key))));
        set("scratch-directory", key -> builder.scratchDirectory(Path.of(weft.getString(key))));
        set("allow-read", key -> weft.getStringList(key).forEach(folder -> builder.allowRead(Path.of(folder))));
        set("library", key -> weft.getStringList(key).forEach(path -> builder.library(Path.of(path))));
        set("allow-write", key -> weft.getStringList(key).forEach(folder -> builder.allowWrite(Path.of(folder))));
    }

    private void set(String key, Consumer<String> setter) {
        try {
            if (!AUTOMATIC.equals(weft.getAnyRef(key))) {
                setter.accept(key);
            }
        } catch (IllegalArgumentException e) {
            throw new ConfigException.BadValue(weft.getValue(key).origin(), "weft." + key, e.getMessage(), e);
        }
    }
}
