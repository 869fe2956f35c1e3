package dev.weft;

/**
 * Where a loop runs. Its result has the same bits everywhere.
 *
 * <p>In another JVM, which needs the application's jars, a Java body works on copies. What it captures, its items and its
 * results may be primitives, strings, arrays, {@link DmlValue}s, serializable lambdas, records and enums, and the JDK's
 * lists, sets, maps, optionals, big numbers, UUIDs, instants, durations and local dates.
 */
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
