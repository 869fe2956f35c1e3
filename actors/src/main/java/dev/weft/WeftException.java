package dev.weft;

import org.jspecify.annotations.Nullable;

/** A job failed. The subclasses name the usual reasons; for any other, see the cause. */
public sealed class WeftException extends RuntimeException
        permits IterationException, ScriptException, DeadlineException {
    private static final long serialVersionUID = 1;

    WeftException(String message, @Nullable Throwable cause) {
        this(message, cause, true);
    }

    WeftException(String message, @Nullable Throwable cause, boolean hasStackTrace) {
        super(message, cause, true, hasStackTrace);
    }
}
