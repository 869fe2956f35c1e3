package dev.weft.builtin;

/** What a call does besides yielding a value. A call with no effect may be moved, shared or left out. */
public enum Effect {
    /** Takes from the random stream, unless it is given a seed. */
    DRAWS,
    READS_CLOCK,
    READS_FILE,
    WRITES_FILE,
    PRINTS,
    /** Exists to end the run. */
    STOPS,
    /** Calls a function chosen at run time, which may have any effect. */
    CALLS,
    /** Calls a function of the embedding program, which only this JVM has. */
    CALLS_HOST,
    /** Tells of all that the run has done so far. */
    READS_LINEAGE
}
