package dev.weft;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.weft.internal.job.Engine;
import dev.weft.runtime.Spelling;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the settings that {@code reference.conf} describes into a builder. */
final class HoconSettings {
    private static final String AUTOMATIC = "auto";

    private HoconSettings() {}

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
                Engine.LOG.warn(unknown.getMessage());
            }
        }
        builder.settings.config = weft;

        set(weft, "threads", key -> builder.threads(weft.getInt(key)));
        set(weft, "memory", key -> builder.memoryBytes(weft.getBytes(key)));
        set(weft, "stack-size", key -> builder.stackBytes(weft.getBytes(key)));
        set(weft, "max-running-jobs", key -> builder.maxRunningJobs(weft.getInt(key)));
        set(weft, "max-queued-jobs", key -> builder.maxQueuedJobs(weft.getInt(key)));
        set(weft, "working-directory", key -> builder.workingDirectory(Path.of(weft.getString(key))));
        set(weft, "scratch-directory", key -> builder.scratchDirectory(Path.of(weft.getString(key))));
        set(weft, "allow-read", key -> weft.getStringList(key).forEach(folder -> builder.allowRead(Path.of(folder))));
        set(weft, "library", key -> weft.getStringList(key).forEach(path -> builder.library(Path.of(path))));
        set(weft, "allow-write", key -> weft.getStringList(key).forEach(folder -> builder.allowWrite(Path.of(folder))));
    }

    private static void set(Config weft, String key, Consumer<String> setter) {
        try {
            if (!AUTOMATIC.equals(weft.getAnyRef(key))) {
                setter.accept(key);
            }
        } catch (IllegalArgumentException e) {
            throw new ConfigException.BadValue(weft.getValue(key).origin(), "weft." + key, e.getMessage(), e);
        }
    }
}
