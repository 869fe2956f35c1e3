package dev.weft.analysis.dependency;

import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/**
 * A place where a loop's body uses what an earlier iteration may have left in a variable, or changes it.
 *
 * @param rows null for all of them, and likewise {@code cols}
 * @param reached what holds when the place is reached
 * @param assigned whether the iteration has assigned the whole variable by then
 */
record Touch(Kind kind, @Nullable Interval rows, @Nullable Interval cols, Term reached, Term assigned, Span span) {
    enum Kind {
        READ,
        /** Asks for a size, so it reads no cell. */
        MEASURE,
        WRITE_SLICE,
        WRITE_WHOLE
    }

    /** The ends of a subscript, which are the same term for a single index. */
    record Interval(Term from, Term to) {}

    boolean writes() {
        return kind == Kind.WRITE_SLICE || kind == Kind.WRITE_WHOLE;
    }

    /** Whether this may depend on the value that the variable had when the iteration began. */
    boolean isExposed() {
        return kind != Kind.WRITE_WHOLE && assigned != Term.Certainty.ALWAYS;
    }
}
