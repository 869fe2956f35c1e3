package dev.weft.loop.task;

/** How a loop's iterations are cut into tasks. */
public enum TaskPartitioner {
    /** With R iterations left and P workers, P tasks of ceil(R / 2P), again and again. */
    FACTORING,
    /** One iteration each. */
    NAIVE,
    /** The task size each. */
    FIXED,
    /** One near-equal task for each worker. */
    STATIC,
    /** Factoring, with the task size as a floor. */
    FACTORING_CMIN,
    /** Factoring, with the task size as a ceiling. */
    FACTORING_CMAX
}
