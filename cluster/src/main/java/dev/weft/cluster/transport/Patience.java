package dev.weft.cluster.transport;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a state that several actors bring about, and that is not worth an event of its own. */
public final class Patience {
    private static final long POLL_NANOS = 5_000_000;

    private Patience() {}

    /** Returns whether the condition came to hold in time. */
    public static boolean await(BooleanSupplier condition, Duration limit) {
        long started = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0) {
                return false;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return true;
    }
}
