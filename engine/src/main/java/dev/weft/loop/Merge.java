package dev.weft.loop;

import org.jspecify.annotations.Nullable;

/** The merge rule of one output. It gets each part once, in iteration order, on one thread at a time. */
public interface Merge {
    /** Returns the failure that the part brings to light, or null. */
    @Nullable
    Failure accept(Part part);

    /** As {@link #accept}, with anything thrown blamed on the iteration {@code from}. */
    default @Nullable Failure acceptGuarded(Part part, long from) {
        try {
            return accept(part);
        } catch (RuntimeException | Error e) {
            return Failure.error(from, e);
        }
    }
}
