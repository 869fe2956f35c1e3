package dev.weft.exec.run;

import dev.weft.loop.LoopBackend;
import dev.weft.program.ParforOptions;
import java.nio.file.Path;

/**
 * What a {@code parfor} asks of Spark apart from running its iterations.
 *
 * @param mode where the iterations run
 */
public record SparkRequest(ParforOptions.Mode mode, ParforOptions options, long bytesPerWorker, Path scratch) {
    /** Puts the stages around the backend that runs the iterations. */
    public interface Runner {
        LoopBackend stage(SparkRequest request, LoopBackend backend);
    }

    public static boolean areAskedFor(ParforOptions options) {
        return options.dataPartitioner() == ParforOptions.DataPartitioner.REMOTE_SPARK
                || options.resultMerge() == ParforOptions.ResultMerge.REMOTE_SPARK;
    }

    public boolean partitions() {
        return options.dataPartitioner() == ParforOptions.DataPartitioner.REMOTE_SPARK;
    }

    public boolean merges() {
        return options.resultMerge() == ParforOptions.ResultMerge.REMOTE_SPARK;
    }
}
