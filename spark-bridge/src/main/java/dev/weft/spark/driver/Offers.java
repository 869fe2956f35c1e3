package dev.weft.spark.driver;

import dev.weft.loop.remote.Offer;
import dev.weft.spark.context.OwnContext;
import dev.weft.spark.context.TaskSlots;
import dev.weft.spark.task.ExecutorState;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** What the planner is told of Spark. The times are rough, and were measured on loopback. */
final class Offers {
    private static final double START_SECONDS = 8;
    private static final double LOOP_SECONDS = 0.2;
    private static final double BYTES_PER_SECOND = 100e6;

    private Offers() {}

    static Offer beforeStart(SparkConf conf) {
        int cores = OwnContext.isEmbedded(conf) ? Runtime.getRuntime().availableProcessors() : TaskSlots.hopedFor(conf);
        return of(conf, cores, START_SECONDS);
    }

    static long executorHeap(SparkConf conf) {
        return OwnContext.isEmbedded(conf)
                ? Runtime.getRuntime().maxMemory()
                : conf.getSizeAsMb("spark.executor.memory", "1g") << 20;
    }

    static Offer of(SparkContext running) {
        return of(running.conf(), TaskSlots.expected(running), 0);
    }

    private static Offer of(SparkConf conf, int cores, double startSeconds) {
        long heap = executorHeap(conf);
        int tasks = OwnContext.isEmbedded(conf) ? cores : conf.getInt("spark.executor.cores", 1);
        return new Offer(cores, startSeconds, LOOP_SECONDS, BYTES_PER_SECOND, (long)
                (ExecutorState.HEAP_SHARE * (double) heap / tasks));
    }
}
