package dev.weft.actors.remote;

import com.typesafe.config.Config;
import dev.weft.program.ParforOptions.Mode;
import java.util.List;

/**
 * An entry in the registry of loop backends: what is known of an optional module before it is loaded.
 *
 * @param name of its artifact, its folder, its settings and its {@link RemoteProvider}
 * @param target the key among its settings that gives it somewhere to run
 * @param takesHostObjects whether an embedding program may give it that as an object instead
 */
public record BackendModule(String name, List<Mode> modes, String target, boolean takesHostObjects) {
    public static final BackendModule CLUSTER = new BackendModule("cluster", List.of(Mode.CLUSTER), "addresses", false);
    public static final BackendModule SPARK =
            new BackendModule("spark", List.of(Mode.REMOTE_SPARK, Mode.REMOTE_SPARK_DP), "master", true);
    public static final List<BackendModule> ALL = List.of(CLUSTER, SPARK);

    static BackendModule of(Mode mode) {
        for (BackendModule module : ALL) {
            if (module.modes.contains(mode)) {
                return module;
            }
        }
        throw new IllegalArgumentException("no module runs the mode " + mode);
    }

    boolean isConfigured(Config settings, List<Object> hostObjects) {
        String path = name + "." + target;
        return (settings.hasPath(path) && !List.of("", List.of()).contains(settings.getAnyRef(path)))
                || (takesHostObjects && !hostObjects.isEmpty());
    }
}
