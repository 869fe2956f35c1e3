package dev.weft.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle of cells; {@code top} and {@code left} count from 0. Code that indexes arrays takes the same four numbers
 * as ints, from {@link #row}, {@link #col}, {@link #rows} and {@link #cols}, which fail as {@link Grid#side} does.
 */
public record Region(long top, long left, long height, long width) implements Serializable {
    public int row() {
        return Grid.side(top);
    }

    public int col() {
        return Grid.side(left);
    }

    public int rows() {
        return Grid.side(height);
    }

    public int cols() {
        return Grid.side(width);
    }

    public long cells() {
        return height * width;
    }

    private long bottom() {
        return top + height;
    }

    private long right() {
        return left + width;
    }

    private static Region between(long top, long left, long bottom, long right) {
        return new Region(top, left, bottom - top, right - left);
    }

    /** The cells in both regions, or null if there are none. */
    public @Nullable Region intersect(Region other) {
        Region common = between(
                Math.max(top, other.top),
                Math.max(left, other.left),
                Math.min(bottom(), other.bottom()),
                Math.min(right(), other.right()));
        return common.height > 0 && common.width > 0 ? common : null;
    }

    /** This region as seen from the top left corner of another. */
    public Region relativeTo(Region origin) {
        return new Region(top - origin.top, left - origin.left, height, width);
    }

    public boolean contains(Region other) {
        return top <= other.top && left <= other.left && other.bottom() <= bottom() && other.right() <= right();
    }

    /** The least region that contains both. */
    public Region hull(Region other) {
        return between(
                Math.min(top, other.top),
                Math.min(left, other.left),
                Math.max(bottom(), other.bottom()),
                Math.max(right(), other.right()));
    }

    /** The cells that are not in the other region, as at most four regions. */
    public List<Region> without(Region other) {
        Region cut = intersect(other);
        if (cut == null) {
            return List.of(this);
        }
        List<Region> rest = new ArrayList<>(List.of(
                between(top, left, cut.top, right()),
                between(cut.top, left, cut.bottom(), cut.left),
                between(cut.top, cut.right(), cut.bottom(), right()),
                between(cut.bottom(), left, bottom(), right())));
        rest.removeIf(part -> part.cells() == 0);
        return rest;
    }
}
