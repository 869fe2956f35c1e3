package dev.weft.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells; {@code row} and {@code col} count from 0. */
public record Region(int row, int col, int rows, int cols) implements Serializable {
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

    public boolean contains(Region other) {
        return row <= other.row
                && col <= other.col
                && other.row + other.rows <= row + rows
                && other.col + other.cols <= col + cols;
    }

    /** The least region that contains both. */
    public Region hull(Region other) {
        int top = Math.min(row, other.row);
        int left = Math.min(col, other.col);
        return new Region(
                top,
                left,
                Math.max(row + rows, other.row + other.rows) - top,
                Math.max(col + cols, other.col + other.cols) - left);
    }

    /** The cells that are not in the other region, as at most four regions. */
    public List<Region> without(Region other) {
        Region cut = intersect(other);
        if (cut == null) {
            return List.of(this);
        }
        List<Region> rest = new ArrayList<>(List.of(
                new Region(row, col, cut.row - row, cols),
                new Region(cut.row, col, cut.rows, cut.col - col),
                new Region(cut.row, cut.col + cut.cols, cut.rows, col + cols - cut.col - cut.cols),
                new Region(cut.row + cut.rows, col, row + rows - cut.row - cut.rows, cols)));
        rest.removeIf(part -> part.cells() == 0);
        return rest;
    }
}
