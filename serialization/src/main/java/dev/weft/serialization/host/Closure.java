package dev.weft.serialization.host;

import dev.weft.loop.result.TaskRunner;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;

/**
 * One entry to a loop whose body is a host's own code. It is a record, and {@code Closures} copies it, with all that it
 * reaches, to the JVMs that run it. Its runners' parts are records too.
 */
public interface Closure {
    /** A record that travels for an object which cannot. */
    interface StandIn {
        Object original();
    }

    /** Opens a worker that puts all it produces into its reports. */
    TaskRunner openRunner(ThreadBudget threads, Cancellation cancellation);

    /** Whether its iterations give no value, so that a change to an item can only be meant for the caller. */
    boolean isForEffects();

    /** A {@link StandIn} for the object, or else the object. */
    Object standIn(Object value);

    /** Whether the class is Weft's, which the release covers. */
    default boolean isOwn(Class<?> type) {
        return type.getPackageName().equals(getClass().getPackageName());
    }
}
