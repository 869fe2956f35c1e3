package dev.weft.serialization.codec;

import org.jspecify.annotations.Nullable;

/** Bytes that are no valid message, or an object that cannot become one. */
public final class WireException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WireException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public WireException(String message) {
        this(message, null);
    }

    public static WireException corrupt(String what) {
        return new WireException("the message is corrupt: " + what);
    }
}
