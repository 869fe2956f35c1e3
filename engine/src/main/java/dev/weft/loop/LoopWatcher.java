package dev.weft.loop;

/** Follows the progress of loops that run one after another. It is called on any thread, and must not block. */
public interface LoopWatcher {
    /** About how often a long task reports, if its loop is watched or it may be lost. */
    long REPORT_NANOS = 200_000_000;

    void entered(long iterations);

    /** So many more iterations have finished. */
    void advanced(long iterations);
}
