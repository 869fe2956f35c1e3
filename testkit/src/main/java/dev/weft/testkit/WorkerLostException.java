package dev.weft.testkit;

/** Ends a simulated loop that has no worker left, or that loses a task which must not run again. */
public final class WorkerLostException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WorkerLostException(String message) {
        super(message, null, false, false);
    }
}
