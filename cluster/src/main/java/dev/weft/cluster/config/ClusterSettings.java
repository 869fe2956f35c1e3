package dev.weft.cluster.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The settings that {@code reference.conf} describes. Each method throws {@link ScriptError} if its setting is wrong. */
public final class ClusterSettings {
    static final int DEFAULT_PORT = 7337;

    private static final String AUTOMATIC = "auto";
    private static final String ROOT = "weft.cluster";
    private static final int MOST_THREADS = 4096;

    private final Config config;

    /** @param weft the settings under {@code weft} */
    public ClusterSettings(Config weft) {
        Config reference = ConfigFactory.defaultReference(ClusterSettings.class.getClassLoader());
        this.config = weft.atKey("weft").withFallback(reference);
        Set<String> known = new TreeSet<>();
        ConfigFactory.parseResources(ClusterSettings.class.getClassLoader(), "reference.conf")
                .withOnlyPath(ROOT)
                .entrySet()
                .forEach(entry -> known.add(entry.getKey()));
        config.withOnlyPath(ROOT).entrySet().forEach(entry -> {
            if (!known.contains(entry.getKey())) {
                throw new ScriptError(
                        entry.getValue().origin().description() + ": there is no setting " + entry.getKey(),
                        Spelling.suggest(entry.getKey(), known, "see conf/cluster.conf"));
            }
        });
    }

    public List<Endpoint> addresses() {
        return get("addresses", config::getStringList).stream()
                .map(Endpoint::parse)
                .distinct()
                .toList();
    }

    public Path credential() {
        return Path.of(get("credential", config::getString)).toAbsolutePath();
    }

    public Duration lostAfter() {
        return get("lost-after", config::getDuration);
    }

    public Duration waitForNodes() {
        return get("wait-for-nodes", config::getDuration);
    }

    public boolean allowsOtherArithmetic() {
        return get("allow-other-arithmetic", config::getBoolean);
    }

    public Endpoint driverEndpoint(Endpoint node) {
        int port = (int) within("driver.port", 0, Endpoint.HIGHEST_PORT, config::getLong);
        return isAutomatic("driver.host")
                ? new Endpoint(node.routeFromHere(), port)
                : Endpoint.of(get("driver.host", config::getString), port);
    }

    public Endpoint nodeEndpoint() {
        return Endpoint.of(get("node.host", config::getString), (int)
                within("node.port", 0, Endpoint.HIGHEST_PORT, config::getLong));
    }

    public int threads() {
        return isAutomatic("node.threads")
                ? Runtime.getRuntime().availableProcessors()
                : (int) within("node.threads", 1, MOST_THREADS, config::getLong);
    }

    public long cacheBytes() {
        long heap = Runtime.getRuntime().maxMemory();
        return isAutomatic("node.cache") ? heap / 10 * 4 : within("node.cache", 0, heap, config::getBytes);
    }

    public List<Path> jars() {
        return get("node.jars", config::getStringList).stream().map(Path::of).toList();
    }

    public Duration forgetAfter() {
        return get("node.forget-after", config::getDuration);
    }

    public Duration leaveWithin() {
        return get("node.leave-within", config::getDuration);
    }

    private boolean isAutomatic(String key) {
        return AUTOMATIC.equals(get(key, config::getAnyRef));
    }

    private long within(String key, long least, long most, Function<String, Long> getter) {
        long value = get(key, getter);
        if (value < least || value > most) {
            throw new ScriptError(
                    "the setting " + ROOT + "." + key + " is " + value, "give a value from " + least + " to " + most);
        }
        return value;
    }

    private <T> T get(String key, Function<String, T> getter) {
        try {
            return getter.apply(ROOT + "." + key);
        } catch (ConfigException e) {
            throw new ScriptError(
                    String.valueOf(e.getMessage()), "correct the setting; conf/cluster.conf has examples");
        }
    }
}
