package dev.weft.internal.loop;

/** What a Java loop does about iterations that fail or are lost. */
public record FaultPolicy(int retries, long backOffNanos, boolean repeatable, boolean collects) {
    public static final FaultPolicy STRICT = new FaultPolicy(0, 0, false, false);

    private static final int MOST_DOUBLINGS = 6;

    public FaultPolicy retrying(int count, long firstWaitNanos) {
        return new FaultPolicy(count, firstWaitNanos, true, collects);
    }

    public FaultPolicy repeating() {
        return new FaultPolicy(retries, backOffNanos, true, collects);
    }

    public FaultPolicy collecting() {
        return new FaultPolicy(retries, backOffNanos, repeatable, true);
    }

    long waitNanos(int earlierRetries) {
        return Math.min(backOffNanos, Long.MAX_VALUE >> MOST_DOUBLINGS) << Math.min(earlierRetries, MOST_DOUBLINGS);
    }
}
