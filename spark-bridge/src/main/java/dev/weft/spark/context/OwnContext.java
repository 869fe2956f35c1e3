package dev.weft.spark.context;

import dev.weft.runtime.Figures;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.Wire;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Handler;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.internal.Logging$;

/** Starts a Spark context where the host has given none. */
public final class OwnContext {
    private static final String LOOPBACK = "127.0.0.1";
    private static final long LEAST_HEAP_BYTES = 450L << 20;
    private static final long FIRST_EXECUTOR_MILLIS = 30_000;
    private static final long NEXT_EXECUTOR_MILLIS = 1000;

    private OwnContext() {}

    public static JavaSparkContext start(Settings settings) {
        SparkConf conf = configure(settings);
        if (SparkContext$.MODULE$.getActive().isDefined()) {
            throw new ScriptError(
                    "this JVM has a Spark context already, and Spark allows only one",
                    "hand it to the engine, with SparkHost.of(context)");
        }
        if (isEmbedded(conf) && Runtime.getRuntime().maxMemory() < LEAST_HEAP_BYTES) {
            throw new ScriptError(
                    "embedded Spark needs a larger heap than "
                            + Figures.megabytes(Runtime.getRuntime().maxMemory()),
                    "give the JVM -Xmx512m or more, or use the local mode");
        }
        StandaloneMaster.requireAccess(conf);
        JavaSparkContext spark = new JavaSparkContext(conf);
        if (!spark.isLocal() && !TaskSlots.areDynamic(spark.sc())) {
            awaitExecutors(spark.sc());
        }
        if (spark.sc().isStopped()) {
            throw new ScriptError(
                    "Spark's master " + conf.get("spark.master") + " has not accepted the application",
                    "check that it is Spark " + spark.version()
                            + ", as here; the weft command takes its Spark from SPARK_HOME");
        }
        return spark;
    }

    /**
     * As it loads, Spark's logging replaces the handlers of java.util.logging with one that passes all to SLF4J. The JVM is
     * the host's, and if its SLF4J writes to java.util.logging, the first message would go round for ever.
     */
    private static void loadLogging() {
        java.util.logging.Logger root = java.util.logging.Logger.getLogger("");
        Handler[] hosts = root.getHandlers();
        Object unused = Logging$.MODULE$;
        Arrays.stream(root.getHandlers()).forEach(root::removeHandler);
        Arrays.stream(hosts).forEach(root::addHandler);
    }

    /** Weft's settings win over Spark's system properties, which hold the site's too, and those over the defaults. */
    public static SparkConf configure(Settings settings) {
        loadLogging();
        SparkConf conf = new SparkConf();
        settings.conf().forEach(conf::set);
        if (!settings.master().isEmpty()) {
            conf.setMaster(settings.master());
        }
        conf.setIfMissing("spark.master", "local[*]");
        conf.setIfMissing("spark.app.name", "weft");
        conf.setIfMissing("spark.ui.showConsoleProgress", "false");
        String master = conf.get("spark.master");
        boolean embedded = isEmbedded(conf);
        boolean submitted = conf.contains("spark.submit.deployMode");
        if (embedded || !submitted) {
            conf.setIfMissing("spark.ui.enabled", "false");
        }
        if (master.startsWith("local") || isOnLoopback(master)) {
            conf.setIfMissing("spark.driver.host", LOOPBACK);
        }
        if (embedded) {
            // A site's address for its drivers is meant for its cluster.
            String host = settings.conf().getOrDefault("spark.driver.host", LOOPBACK);
            conf.set("spark.driver.host", host);
            conf.set("spark.driver.bindAddress", settings.conf().getOrDefault("spark.driver.bindAddress", host));
            // Its two ports would otherwise take code from any user of this machine. Spark makes up the secret.
            conf.setIfMissing("spark.authenticate", "true");
            // Spark would end this JVM, without a word, if a task ran out of memory.
            conf.setIfMissing("spark.executor.killOnFatalError.depth", "0");
            // Nothing crosses a network.
            conf.setIfMissing("spark.broadcast.compress", "false");
            conf.setIfMissing("spark.shuffle.compress", "false");
            conf.setIfMissing("spark.locality.wait", "0");
        } else if (!submitted) {
            conf.set("spark.jars", String.join(",", jars(conf.get("spark.jars", ""))));
        }
        return conf;
    }

    public static boolean isEmbedded(SparkConf conf) {
        String master = conf.get("spark.master");
        return master.equals("local") || master.startsWith("local[");
    }

    private static boolean isOnLoopback(String master) {
        return master.startsWith(StandaloneMaster.SCHEME + LOOPBACK + ":")
                || master.startsWith(StandaloneMaster.SCHEME + "localhost:");
    }

    /** The given ones, and those from which Weft runs. The command's jar holds its libraries too. */
    private static Set<String> jars(String given) {
        Set<String> jars = new LinkedHashSet<>(given.isBlank() ? List.of() : List.of(given));
        for (Class<?> type : List.of(OwnContext.class, Wire.class)) {
            jars.addAll(List.of(JavaSparkContext.jarOfClass(type)));
        }
        return jars;
    }

    /** A loop is cut for the executors that there are, and they register one by one. */
    private static void awaitExecutors(SparkContext spark) {
        int known = 0;
        long deadline = System.currentTimeMillis() + FIRST_EXECUTOR_MILLIS;
        while (System.currentTimeMillis() < deadline
                && !spark.isStopped()
                && !Thread.currentThread().isInterrupted()) {
            int registered = spark.getExecutorIds().size();
            if (registered > known) {
                known = registered;
                deadline = System.currentTimeMillis() + NEXT_EXECUTOR_MILLIS;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }
}
