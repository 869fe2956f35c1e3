package dev.weft.loop.task;

/** Spaces a runner's checks so that they cost little among cheap iterations, and come soon among slow ones. */
public final class Pace {
    private static final long NANOS_BETWEEN_CHECKS = 100_000;
    /** Iterations may turn slow at any point. */
    private static final long LONGEST_STRIDE = 1 << 14;

    private static final int LEAST_CHECKS_PER_TASK = 16;
    private static final int SHORT_STRIDE = 8;

    private long stride = 1;
    private long checkedAt;
    private long lastStride = 1;
    private long lastNanos = NANOS_BETWEEN_CHECKS;

    /** Called when a task starts or goes on. Returns how many iterations to run before the first check. */
    public long start(long nowNanos) {
        checkedAt = nowNanos;
        stride = 1;
        return stride;
    }

    /** Called at each check. Returns how many iterations to run before the next, of the {@code left} in the task. */
    public long next(long left) {
        long now = System.nanoTime();
        lastStride = stride;
        lastNanos = now - checkedAt;
        stride = now - checkedAt < NANOS_BETWEEN_CHECKS
                ? 4 * stride
                : 1 + stride * NANOS_BETWEEN_CHECKS / (now - checkedAt);
        stride = Math.min(stride, Math.min(LONGEST_STRIDE, SHORT_STRIDE + left / LEAST_CHECKS_PER_TASK));
        checkedAt = now;
        return stride;
    }

    /** The clock's time at the last check. */
    public long checkedAt() {
        return checkedAt;
    }

    /** How many iterations like those between the last two checks run in this time, and at least one. */
    public long iterationsIn(long nanos) {
        return 1 + lastStride * nanos / Math.max(1, lastNanos);
    }
}
