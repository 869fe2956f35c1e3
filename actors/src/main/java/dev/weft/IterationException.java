package dev.weft;

import dev.weft.internal.loop.Skipped;

/** The body of a Java loop threw what is this exception's cause. No earlier iteration failed. */
public final class IterationException extends WeftException {
    private static final long serialVersionUID = 1;

    private final int index;

    private IterationException(int index, Throwable cause, boolean hasStackTrace) {
        super("iteration " + index + " failed: " + cause, cause, hasStackTrace);
        this.index = index;
    }

    static IterationException toThrow(int index, Throwable cause) {
        return new IterationException(index, cause, true);
    }

    /** There may be millions, and only the cause's stack trace would tell anything. */
    static IterationException toCollect(Skipped skipped) {
        return new IterationException(skipped.index(), skipped.cause(), false);
    }

    /** The index in the range or the list. */
    public int index() {
        return index;
    }
}
