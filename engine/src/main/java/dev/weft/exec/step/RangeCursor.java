package dev.weft.exec.step;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.loop.task.LoopValues;
import dev.weft.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/** The iterations of a {@code for}. If it can draw, each has its own random stream, just as in a {@code parfor}. */
public final class RangeCursor extends Cursor {
    private final long count;
    private final @Nullable Context drawing;
    private final @Nullable RandomStream enclosing;
    private final long key;
    private long next;

    public RangeCursor(LoopValues range, @Nullable Context drawing) {
        super(range);
        this.count = range.count();
        this.drawing = drawing;
        this.enclosing = drawing == null ? null : drawing.stream;
        this.key = drawing == null ? 0 : drawing.nextSeed();
    }

    /** For compiled code, whose bounds are numbers and whose body does not draw. */
    public static Cursor overSequence(Value from, Value to, @Nullable Value step) {
        return new RangeCursor(LoopValues.ofSequence((Scalar) from, (Scalar) to, (Scalar) step), null);
    }

    @Override
    public boolean advance() {
        boolean more = next < count;
        if (drawing != null) {
            drawing.stream = more ? RandomStream.ofIteration(key, next) : requireNonNull(enclosing);
        }
        moveTo(next++);
        return more;
    }

    @Override
    public @Nullable RandomStream stream(int ahead) {
        return drawing == null ? null : RandomStream.ofIteration(key, next - 1 + ahead);
    }

    @Override
    public long upcoming() {
        return count - next;
    }

    long iterations() {
        return count;
    }

    /** Another thread may ask, and get a count that is a little behind. */
    long finished() {
        return Math.max(0, next - 1);
    }

    @Override
    public long following() {
        return drawing == null && countsUp() ? count - next : 0;
    }

    @Override
    public void skip(int done) {
        next += done;
    }
}
