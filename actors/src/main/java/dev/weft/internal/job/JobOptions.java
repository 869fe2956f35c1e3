package dev.weft.internal.job;

import dev.weft.program.ParforOptions;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options that every kind of work has. It is not changed once a work holds it. */
public final class JobOptions implements Cloneable {
    public long deadlineNanos = -1;

    /** Takes the iterations that are done, and their total. */
    public @Nullable BiConsumer<Long, Long> progressListener;

    public @Nullable Long seed;

    public @Nullable Integer workers;

    public ParforOptions.@Nullable Mode mode;

    /** The context of the thread that asked for the work, if another thread submits it. */
    public @Nullable Supplier<AutoCloseable> caller;

    public JobOptions copy() {
        try {
            return (JobOptions) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
