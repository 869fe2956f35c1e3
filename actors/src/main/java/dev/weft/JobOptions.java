package dev.weft;

import dev.weft.program.ParforOptions;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The options that every kind of {@link Work} has. It is not changed once a work holds it. */
final class JobOptions implements Cloneable {
    long deadlineNanos = -1;

    @Nullable
    Consumer<Progress> progressListener;

    @Nullable
    Long seed;

    @Nullable
    Integer workers;

    ParforOptions.@Nullable Mode mode;

    /** The context of the thread that asked for the work, if another thread submits it. */
    ContextCarrier.@Nullable Snapshot caller;

    JobOptions copy() {
        try {
            return (JobOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
