package dev.weft;

/**
 * Takes something that a thread holds, such as a trace or a tenant, from the thread that submits a job to each thread
 * that works for it.
 */
@FunctionalInterface
public interface ContextCarrier {
    /** Called on the submitting thread. */
    Snapshot capture();

    /** What one caller held. */
    @FunctionalInterface
    interface Snapshot {
        /** Called on a thread before it works for the job. Closing the result puts back what that thread held before. */
        AutoCloseable enter();
    }
}
