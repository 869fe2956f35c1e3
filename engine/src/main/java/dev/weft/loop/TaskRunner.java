package dev.weft.loop;

/** One worker's copy of a loop body. One thread at a time uses it. */
public interface TaskRunner extends AutoCloseable {
    /** What a runner tells and asks whoever drives it. */
    interface Listener {
        /** Takes what cannot wait for the task's end, such as printed lines. */
        void interim(Report report);

        /** Asked now and then, between grains. */
        default boolean wantsPause() {
            return false;
        }

        /** Called now and then while an iteration could be waiting for what an earlier one writes. */
        default void mayBeStuck() {}
    }

    /**
     * Runs a task until it ends, fails or pauses; it pauses when asked to, and when it has much to report. Only the same
     * runner may go on after a pause that is not at a multiple of the job's grain. It never throws.
     */
    Report run(Task task, Listener listener);

    @Override
    void close();
}
