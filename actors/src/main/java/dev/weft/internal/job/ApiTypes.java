package dev.weft.internal.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Makes and recognises the API's own types, which the internal packages could not name without a cycle. */
public interface ApiTypes {
    /** The API's exception for what a job has thrown. */
    RuntimeException translate(Throwable thrown);

    RuntimeException failure(String message, @Nullable Throwable cause);

    RuntimeException iterationFailure(int index, Throwable cause);

    RuntimeException missedDeadline(Duration limit);

    boolean isStateFactory(Object function);

    /** What goes to another JVM for an object that a body captures or returns. */
    Object toTravel(Object value);

    /** What a checkpoint's key counts of an object that a body captures. */
    Object toHash(Object value);
}
