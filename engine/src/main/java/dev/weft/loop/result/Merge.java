package dev.weft.loop.result;

import org.jspecify.annotations.Nullable;

/** The merge rule of one output. It gets each part once, in iteration order, on one thread at a time. */
public interface Merge {
    /** Returns the failure that the part brings to light, or null. */
    @Nullable
    Failure accept(Part part);

    /** As {@link #accept}, with anything thrown blamed on the iteration {@code from}. */
    default @Nullable Failure acceptGuarded(Part part, long from) {
        try {
            if (part instanceof Ledger.Stored stored) {
                Failure failure = null;
                for (Part loaded : stored.load()) {
                    failure = failure != null ? failure : accept(loaded);
                }
                return failure;
            }
            return accept(part);
        } catch (RuntimeException | Error e) {
            return Failure.error(from, e);
        }
    }
}
