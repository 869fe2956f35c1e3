package dev.weft.spark;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.util.HashMap;
import java.util.Map;

/** What stands under {@code weft.spark}, as {@code reference.conf} describes it. */
record Settings(
        String master,
        Map<String, String> conf,
        Map<String, String> mounts,
        long partitionBytes,
        boolean sameArithmetic) {
    private static final String SAMPLE = "see docs/spark.md";

    /** @throws ScriptError if a setting is unknown or has a wrong value */
    static Settings of(Config weft) {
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
                    flatten(spark.getConfig("conf")),
                    flatten(spark.getConfig("mounts")),
                    partitionBytes,
                    spark.getBoolean("same-arithmetic"));
        } catch (ConfigException e) {
            throw new ScriptError(String.valueOf(e.getMessage()), SAMPLE);
        }
    }

    /** A name with dots means the same, whether or not it is quoted. */
    private static Map<String, String> flatten(Config entries) {
        Map<String, String> flat = new HashMap<>();
        entries.entrySet()
                .forEach(entry -> flat.put(
                        String.join(".", ConfigUtil.splitPath(entry.getKey())), entries.getString(entry.getKey())));
        return Map.copyOf(flat);
    }
}
