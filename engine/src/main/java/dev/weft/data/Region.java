package dev.weft.data;

import org.jspecify.annotations.Nullable;

/** A rectangle of cells; {@code row} and {@code col} count from 0. */
public record Region(int row, int col, int rows, int cols) {
    public long cells() {
        return (long) rows * cols;
    }

    /** The cells in both regions, or null if there are none. */
    public @Nullable Region intersect(Region other) {
        int top = Math.max(row, other.row);
        int left = Math.max(col, other.col);
        int height = Math.min(row + rows, other.row + other.rows) - top;
        int width = Math.min(col + cols, other.col + other.cols) - left;
        return height > 0 && width > 0 ? new Region(top, left, height, width) : null;
    }

    /** This region as seen from the top left corner of another. */
    public Region relativeTo(Region origin) {
        return new Region(row - origin.row, col - origin.col, rows, cols);
    }
}
