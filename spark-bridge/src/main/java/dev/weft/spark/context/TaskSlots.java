package dev.weft.spark.context;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** How many tasks a Spark can run at once. */
public final class TaskSlots {
    /** Of a cluster that has not been asked yet. */
    private static final int HOPED_FOR = 64;

    private TaskSlots() {}

    /** Whether Spark adds executors while tasks wait for one. */
    static boolean areDynamic(SparkContext spark) {
        return spark.executorAllocationManager().isDefined();
    }

    /** Whether a loop should ask for more than there are. A parallelism that the user has set binds. */
    public static boolean mayGrow(SparkContext spark) {
        return areDynamic(spark) && !spark.conf().contains("spark.default.parallelism");
    }

    /** What to cut a loop for: those that there are, or those that a loop can expect to get soon. */
    public static int expected(SparkContext spark) {
        int present = spark.defaultParallelism();
        if (!mayGrow(spark)) {
            return present;
        }
        SparkConf conf = spark.conf();
        long allowed = (long) conf.getInt("spark.dynamicAllocation.maxExecutors", Integer.MAX_VALUE)
                * conf.getInt("spark.executor.cores", HOPED_FOR);
        return (int) Math.max(present, Math.min(allowed, hopedFor(conf)));
    }

    public static int hopedFor(SparkConf conf) {
        return conf.getInt("spark.cores.max", HOPED_FOR);
    }
}
