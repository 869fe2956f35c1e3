package dev.weft.spark.context;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What stands under {@code weft.spark}, as {@code reference.conf} describes it. */
public record Settings(
        String master,
        Map<String, String> conf,
        Map<String, String> mounts,
        long partitionBytes,
        boolean sameArithmetic) {
    /** Common properties of which no other is a prefix, and that are a prefix of none. */
    private static final Set<String> UNAMBIGUOUS = Set.of(
            "spark.app.name",
            "spark.cores.max",
            "spark.default.parallelism",
            "spark.driver.bindAddress",
            "spark.driver.host",
            "spark.driver.port",
            "spark.dynamicAllocation.enabled",
            "spark.dynamicAllocation.maxExecutors",
            "spark.dynamicAllocation.minExecutors",
            "spark.executor.cores",
            "spark.executor.instances",
            "spark.executor.memory",
            "spark.local.dir",
            "spark.network.crypto.enabled",
            "spark.ui.enabled");

    private static final String SAMPLE = "see docs/spark.md";

    /** @throws ScriptError if a setting is unknown or has a wrong value */
    public static Settings of(Config weft) {
        Config defaults = ConfigFactory.parseResources(Settings.class.getClassLoader(), "reference.conf")
                .getConfig("weft.spark");
        try {
            Config spark = weft.withFallback(defaults.atKey("spark")).getConfig("spark");
            for (String key : spark.root().keySet()) {
                if (!defaults.root().containsKey(key)) {
                    throw new ScriptError(
                            "there is no setting weft.spark." + key,
                            Spelling.suggest(key, defaults.root().keySet(), SAMPLE));
                }
            }
            long partitionBytes = spark.getBytes("partition-size");
            if (partitionBytes < 1 || partitionBytes > Partitions.MOST_BYTES) {
                throw new ScriptError(
                        "weft.spark.partition-size is " + partitionBytes + " bytes", "give a size of up to 1 GiB");
            }
            return new Settings(
                    spark.getString("master"),
                    table(spark, "conf"),
                    table(spark, "mounts"),
                    partitionBytes,
                    spark.getBoolean("same-arithmetic"));
        } catch (ConfigException e) {
            throw new ScriptError(String.valueOf(e.getMessage()), SAMPLE);
        }
    }

    /**
     * HOCON takes a name without quotes for a path, and of {@code spark.authenticate} and {@code spark.authenticate.secret}
     * keeps only the later, with no trace of the other. So such a name is trusted only if it can have replaced none.
     */
    private static Map<String, String> table(Config spark, String section) {
        Config entries = spark.getConfig(section);
        Map<String, String> table = new HashMap<>();
        entries.root().forEach((name, value) -> {
            String path = ConfigUtil.joinPath(name);
            if (value instanceof ConfigObject) {
                addUnquoted(section, name, value, table);
            } else if (entries.hasPath(path)) {
                table.put(name, entries.getString(path));
            }
        });
        return Map.copyOf(table);
    }

    private static void addUnquoted(String section, String name, ConfigValue value, Map<String, String> table) {
        if (value instanceof ConfigObject nested && !nested.isEmpty()) {
            new TreeMap<>(nested).forEach((next, entry) -> addUnquoted(section, name + "." + next, entry, table));
        } else if (UNAMBIGUOUS.contains(name)) {
            table.putIfAbsent(name, value.atKey("value").getString("value"));
        } else {
            throw new ScriptError(
                    value.origin().description() + ": the name " + name + " in weft.spark." + section
                            + " is not in quotes, so it may have replaced another setting whose name starts alike",
                    "put every name there in double quotes, as in \"" + name + "\" = ..."
                            + (section.equals("conf") ? "; as a system property, it is -D" + name : ""));
        }
    }
}
