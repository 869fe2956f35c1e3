package dev.weft.loop.result;

import org.jspecify.annotations.Nullable;

/** Why a loop ended early. */
public record Failure(long iteration, Kind kind, Throwable cause) {
    /** In order of rank within one iteration: an error may be no more than the effect of a stale read. */
    public enum Kind {
        CONFLICT,
        ERROR
    }

    public static Failure error(long iteration, Throwable cause) {
        return new Failure(iteration, Kind.ERROR, cause);
    }

    /** The one to report of the two. */
    public static @Nullable Failure first(@Nullable Failure a, @Nullable Failure b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        boolean earlier = b.iteration < a.iteration || (b.iteration == a.iteration && b.kind.compareTo(a.kind) < 0);
        return earlier ? b : a;
    }
}
