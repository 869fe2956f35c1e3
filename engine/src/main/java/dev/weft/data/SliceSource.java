package dev.weft.data;

/**
 * The cells of a matrix that lies elsewhere, or only partly here: in memory, a file, a node's cache or an RDD. Any
 * thread may ask.
 */
public interface SliceSource {
    /** The cells of a region, dense or sparse and possibly a view. Neither side changes them afterwards. */
    Matrix slice(Region region);

    default double cell(int row, int col) {
        return slice(new Region(row, col, 1, 1)).get(0, 0);
    }
}
