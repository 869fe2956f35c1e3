package dev.weft.serialization;

import org.jspecify.annotations.Nullable;

/** Bytes that are no valid message, or an object that cannot become one. */
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WireException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    WireException(String message) {
        this(message, null);
    }

    static WireException corrupt(String what) {
        return new WireException("the message is corrupt: " + what);
    }
}
