package dev.weft.exec.step;

import dev.weft.program.Statement;
import org.jspecify.annotations.Nullable;

/** A running loop whose body is just another loop. A group of the inner loop may begin iterations of its later entries. */
public final class Nest {
    /** The iterations that a group has begun for later entries. */
    public interface Begun {}

    public final Statement.RangeLoop outer;
    public final Cursor cursor;
    public @Nullable Begun begun;

    public Nest(Statement.RangeLoop outer, Cursor cursor) {
        this.outer = outer;
        this.cursor = cursor;
    }

    /** Whether the calling thread has begun iterations of this entry to a loop. */
    public boolean hasBegun(Statement.RangeLoop inner) {
        return begun != null && isAround(inner);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two loops would go through their bodies.
    public boolean isAround(Statement.RangeLoop inner) {
        return outer.body().get(0) == inner;
    }
}
