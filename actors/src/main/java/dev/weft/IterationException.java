package dev.weft;

/** The body of a Java loop threw what is this exception's cause. No earlier iteration failed. */
public final class IterationException extends WeftException {
    private static final long serialVersionUID = 1;

    private final int index;

    IterationException(int index, Throwable cause) {
        super("iteration " + index + " failed: " + cause, cause);
        this.index = index;
    }

    /** The index in the range or the list. */
    public int index() {
        return index;
    }
}
