package dev.weft.exec;

/** Walks through iterations for a loop body, whether that is interpreted or compiled. */
abstract class Cursor {
    /** The loop variable in the current iteration. */
    long value;

    /** Moves to the next iteration, if there is one for now. */
    abstract boolean advance();

    /** How many iterations after the current one count up from it by one, and need nothing from {@link #advance}. */
    abstract long following();

    /** Counts some of those as done. */
    abstract void skip(int count);
}
