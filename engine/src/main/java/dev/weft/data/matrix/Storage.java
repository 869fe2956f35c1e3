package dev.weft.data.matrix;

import dev.weft.data.Region;

/**
 * The cells of an {@link ExternalMatrix}, which lie elsewhere or only partly here: in a file, a node's cache or an RDD.
 * They never change, and any thread may ask.
 */
public interface Storage {
    /** The cells of a region on the heap, dense or sparse and possibly a view. Neither side changes them afterwards. */
    Matrix slice(Region region);

    default double cell(long row, long col) {
        return slice(new Region(row, col, 1, 1)).get(0, 0);
    }

    /** As {@link #slice}, for all the cells of the matrix, which has this shape. */
    default Matrix whole(Shape shape) {
        return slice(shape.whole());
    }

    /** Whether a slice may share its cells with anything. */
    default boolean givesViews() {
        return true;
    }

    /** For messages and plans: where the cells lie, as in "a scratch file". */
    default String place() {
        return "another process";
    }
}
