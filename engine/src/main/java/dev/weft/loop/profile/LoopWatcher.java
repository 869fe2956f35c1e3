package dev.weft.loop.profile;

import dev.weft.runtime.Span;
import java.util.function.LongSupplier;

/** Follows the progress of loops that run one after another. It is called on any thread, and must not block. */
public interface LoopWatcher {
    /** About how often a long task reports, if its loop is watched or it may be lost. */
    long REPORT_NANOS = 200_000_000;

    /** A script's {@code parfor} starts. Its iterations are {@link #entered} next. */
    default void began(Span loop) {}

    void entered(long iterations);

    /** It now has so many workers. What an earlier run has finished is told before the first. */
    default void staffed(int workers) {}

    /** So many more iterations have finished. */
    void advanced(long iterations);

    /** The {@code parfor} has ended, well or not. */
    default void ended() {}

    /**
     * A {@code for} or a {@code while} starts that no other loop encloses.
     *
     * @param iterations 0 for a {@code while}
     * @param done how many of them have finished. Any thread may ask
     */
    default void beganSerial(Span loop, long iterations, LongSupplier done) {}

    default void endedSerial() {}
}
