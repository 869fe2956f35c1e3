package dev.weft.exec.profile;

import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** The statement that one worker is in, for a {@link LineSampler} to see. Keeping it costs two stores and no clock read. */
public final class Position {
    /** The cell has a cache line to itself, or workers would slow each other. */
    private static final int CELL = 16;

    private final @Nullable Span[] cells = new Span[2 * CELL];

    /** Null while the worker waits. Another thread may see a value that is just out of date. */
    @Nullable
    Span get() {
        return cells[CELL];
    }

    /** Returns where it was. */
    public @Nullable Span moveTo(@Nullable Span place) {
        Span last = cells[CELL];
        cells[CELL] = place;
        return last;
    }
}
