package dev.weft.serialization.codec;

import dev.weft.loop.remote.WireTypes;
import org.jspecify.annotations.Nullable;

/** An exception from another JVM whose class no {@link WireTypes} declares. It prints as the original did. */
public final class RemoteFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String className;

    public RemoteFailure(String className, @Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
        this.className = className;
    }

    /** Of the original. */
    public String className() {
        return className;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return getMessage() == null ? className : className + ": " + getMessage();
    }
}
