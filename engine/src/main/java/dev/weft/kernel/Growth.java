package dev.weft.kernel;

import dev.weft.data.Grid;
import dev.weft.data.matrix.Matrix;
import dev.weft.runtime.Threshold;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Notices values that grow a little at a time, as by {@code X = rbind(X, row)} in a loop. Such a value gets spare room
 * behind its cells, which the next join fills instead of copying them all.
 *
 * <p>No value sees the room, and only one join gets it: the first on the thread that made the value.
 */
public final class Growth {
    /** For a join that is no small step. */
    private static final int NO_STEP = -1;

    private static final int REMEMBERED = 16;
    /** A step is small if the first part is this many times as large as the rest. */
    private static final int LEAST_RATIO = 8;

    private static final int STEPS_BEFORE_ROOM = 4;

    private record Grown(WeakReference<Grid> value, int steps) {}

    private final @Nullable Grown[] recent = new Grown[REMEMBERED];
    private int nextEvicted;
    /** Of the join that has started: where its result will be noted, and how many small steps led to its first part. */
    private int place;

    private int steps;

    /** Starts a join that gives so many cells, and tells whether it may use the room behind its first part. */
    public boolean claimsRoom(Grid first, long cells) {
        steps = !Threshold.SPARE_ROOM.isReachedBy(first.cells()) || cells - first.cells() > first.cells() / LEAST_RATIO
                ? NO_STEP
                : 0;
        for (int i = 0; i < REMEMBERED && steps == 0; i++) {
            Grown known = recent[i];
            if (known != null && known.value.refersTo(first)) {
                recent[i] = null;
                place = i;
                steps = known.steps;
            }
        }
        return steps == STEPS_BEFORE_ROOM;
    }

    /** Notes the result of the join that has just started. */
    public <T extends Grid> T gives(T result) {
        if (steps == 0) {
            place = nextEvicted;
            nextEvicted = (nextEvicted + 1) % REMEMBERED;
        }
        if (steps != NO_STEP) {
            recent[place] = new Grown(new WeakReference<>(result), Math.min(steps + 1, STEPS_BEFORE_ROOM));
        }
        return result;
    }

    /** A side with a quarter to spare, as far as the limit on cells allows. */
    public static int withRoom(int side, int otherSide) {
        return (int) Math.max(side, Math.min(side + side / 4L, Matrix.MAX_STORED / Math.max(1, otherSide)));
    }
}
