package dev.weft.program;

import dev.weft.loop.task.TaskPartitioner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parameters of a {@code parfor}, validated. Null means not given, so the planner chooses. */
public record ParforOptions(
        boolean check,
        @Nullable Expr par,
        @Nullable TaskPartitioner taskPartitioner,
        @Nullable Expr taskSize,
        @Nullable DataPartitioner dataPartitioner,
        @Nullable ResultMerge resultMerge,
        @Nullable Mode mode,
        Optimizer optimizer,
        LogLevel log,
        boolean profile) {

    public static final ParforOptions DEFAULTS =
            new ParforOptions(true, null, null, null, null, null, null, Optimizer.RULEBASED, LogLevel.INFO, false);

    public enum DataPartitioner {
        NONE,
        LOCAL,
        REMOTE_SPARK
    }

    public enum ResultMerge {
        LOCAL_AUTOMATIC,
        LOCAL_MEM,
        LOCAL_FILE,
        REMOTE_SPARK
    }

    public enum Mode {
        LOCAL,
        CLUSTER,
        REMOTE_SPARK,
        REMOTE_SPARK_DP
    }

    public enum Optimizer {
        RULEBASED,
        HEURISTIC,
        CONSTRAINED,
        NONE
    }

    /** From finest to coarsest. */
    public enum LogLevel {
        ALL,
        TRACE,
        DEBUG,
        INFO,
        WARN,
        ERROR,
        FATAL,
        OFF
    }

    /** Whether they neither say how the loop runs, nor ask to be told. */
    public boolean leavesAllToThePlanner() {
        return par == null
                && taskPartitioner == null
                && taskSize == null
                && dataPartitioner == null
                && resultMerge == null
                && mode == null
                && optimizer != Optimizer.NONE
                && log.compareTo(LogLevel.DEBUG) > 0
                && !profile;
    }

    public ParforOptions map(UnaryOperator<Expr> mapper) {
        return new ParforOptions(
                check,
                par == null ? null : mapper.apply(par),
                taskPartitioner,
                taskSize == null ? null : mapper.apply(taskSize),
                dataPartitioner,
                resultMerge,
                mode,
                optimizer,
                log,
                profile);
    }
}
