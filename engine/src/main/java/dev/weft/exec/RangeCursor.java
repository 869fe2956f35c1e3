package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.IterationRange;
import dev.weft.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/** The iterations of a {@code for}. If it can draw, each has its own random stream, just as in a {@code parfor}. */
final class RangeCursor extends Cursor {
    private final IterationRange range;
    private final @Nullable Context drawing;
    private final @Nullable RandomStream enclosing;
    private final long key;
    private long next;

    RangeCursor(IterationRange range, @Nullable Context drawing) {
        this.range = range;
        this.drawing = drawing;
        this.enclosing = drawing == null ? null : drawing.stream;
        this.key = drawing == null ? 0 : drawing.nextSeed();
    }

    @Override
    boolean advance() {
        boolean more = next < range.count();
        if (drawing != null) {
            drawing.stream = more ? RandomStream.ofIteration(key, next) : requireNonNull(enclosing);
        }
        value = range.valueAt(next++);
        return more;
    }

    long iterations() {
        return range.count();
    }

    /** Another thread may ask, and get a count that is a little behind. */
    long finished() {
        return Math.max(0, next - 1);
    }

    @Override
    long following() {
        return drawing == null && range.step() == 1 ? range.count() - next : 0;
    }

    @Override
    void skip(int count) {
        next += count;
    }
}
