package dev.weft.testkit;

/**
 * A stretch of virtual time in which one worker ran one task. A long task reports several times a second, and what is
 * left of it is then a task of its own.
 *
 * @param worker counted from 0; those that join follow the others, and one that rejoins keeps its place
 * @param from the first iteration
 * @param until the iteration before which it stopped, or would have if its worker had lived and the loop gone on
 * @param merged whether its results were used
 */
public record TaskSpan(
        int worker, long from, long until, long startNanos, long endNanos, Attempt attempt, boolean merged) {
    /** Why the task was handed out. */
    public enum Attempt {
        FIRST,
        /** The worker that had it was lost. */
        RERUN,
        /** The worker that has it is overdue. The first of the two to report wins. */
        DUPLICATE
    }
}
