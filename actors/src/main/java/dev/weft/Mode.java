package dev.weft;

/** Where a loop runs. Its result has the same bits everywhere. */
public enum Mode {
    /** On the engine's threads. */
    LOCAL,
    /** On the nodes of a cluster. It needs the dependency {@code dev.weft:weft-cluster}. */
    CLUSTER,
    /** As one Spark job. It needs the dependency {@code dev.weft:weft-spark}, and Spark. */
    REMOTE_SPARK,
    /** As one Spark job in which each iteration runs where its slice of an input lies. */
    REMOTE_SPARK_DP
}
