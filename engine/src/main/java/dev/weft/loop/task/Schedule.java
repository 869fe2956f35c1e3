package dev.weft.loop.task;

/**
 * How a backend is to run one loop. No choice here changes the loop's result.
 *
 * @param rebalances whether what is left of a long task may be split with workers that have run out of work
 * @param workersGiven whether {@code par} was given. If not, {@code workers} suits this JVM, and a remote backend uses
 *     all its own cores instead
 * @param isLong whether the loop is expected to last {@link #LONG_NANOS} with these workers
 * @param groupWidth how many iterations would run in lockstep, if one worker had them all
 */
public record Schedule(
        int workers,
        TaskPartitioner partitioner,
        long taskSize,
        HandOff handOff,
        boolean rebalances,
        boolean workersGiven,
        boolean isLong,
        int groupWidth) {
    /** About what it takes to bring in another worker, and so the least work that pays for one. */
    public static final long HAND_OFF_NANOS = 300_000;

    /** The first hand-off starts threads and loads classes, which the cold first iterations of a cheap loop must not bring about. */
    public static final long FIRST_HAND_OFF_NANOS = 15_000_000;

    /** Several times what it takes to hand out a task. */
    public static final long LEAST_TASK_NANOS = 200_000;

    /** A loop or a run that lasts this long spends under 3% on starting an actor system. */
    public static final long LONG_NANOS = 5_000_000_000L;

    /** When the calling thread shares the loop with other workers. */
    public enum HandOff {
        NEVER,
        /** The loop looks cheaper than a hand-off: only if it turns out not to be, and a thread is free. */
        IF_SLOW,
        /** As soon as a thread is free. */
        IF_ROOM,
        /** However cheap it is, since the script asked for these workers or tasks. */
        ALWAYS
    }

    /** With exactly these workers, on any backend. */
    public Schedule(int workers, TaskPartitioner partitioner, long taskSize, HandOff handOff, boolean rebalances) {
        this(workers, partitioner, taskSize, handOff, rebalances, true, false, 1);
    }

    /** With tasks exactly as the partitioner cuts them. */
    public Schedule(int workers, TaskPartitioner partitioner, long taskSize, HandOff handOff) {
        this(workers, partitioner, taskSize, handOff, false);
    }

    /** The fewest iterations of a task that fill a group, as long as each of so many workers gets a task. */
    public long leastGroup(long iterations, int sharers) {
        return Math.min(groupWidth, (iterations - 1) / sharers + 1);
    }

    /** The fewest iterations that repay handing out a task, as long as each worker still gets two tasks. */
    public static long leastTaskSize(double nanosPerIteration, long iterations, int workers) {
        return (long) Math.max(
                1, Math.min(LEAST_TASK_NANOS / Math.max(0.1, nanosPerIteration), iterations / (2.0 * workers) + 1));
    }
}
