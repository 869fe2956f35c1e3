package dev.weft.data.matrix;

import dev.weft.data.Grid;
import dev.weft.data.Region;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan may know of a matrix without its cells, and the rule by which sizes combine cell by cell.
 *
 * @param sparseEntries how many cells it stores if it is sparse, or {@link #DENSE}
 */
public record Shape(long height, long width, long sparseEntries) implements Serializable {
    public static final long DENSE = -1;

    public Shape {
        if (height < 0 || width < 0 || sparseEntries < DENSE) {
            throw new IllegalArgumentException("no matrix has the shape " + height + " x " + width);
        }
    }

    public Shape(long height, long width) {
        this(height, width, DENSE);
    }

    public static Shape of(Grid grid) {
        return grid instanceof Matrix matrix
                ? new Shape(matrix.height(), matrix.width(), matrix.sparseEntries())
                : new Shape(grid.height(), grid.width());
    }

    /** @param stored the non-zeros and the cells that hold -0.0 */
    public static Shape inBestFormat(long height, long width, long nonZeros, long stored) {
        return new Shape(height, width, Matrix.prefersSparse(height, width, nonZeros) ? stored : DENSE);
    }

    /** The height as an index of arrays, or the error of {@link Grid#side}. */
    public int rows() {
        return Grid.side(height);
    }

    public int cols() {
        return Grid.side(width);
    }

    public long cells() {
        return height * width;
    }

    public boolean isSparse() {
        return sparseEntries != DENSE;
    }

    /** What such a matrix takes in memory. */
    public double bytes() {
        return isSparse()
                ? (double) sparseEntries * (Double.BYTES + Integer.BYTES) + 2.0 * Integer.BYTES * (double) height
                : (double) height * (double) width * Double.BYTES;
    }

    public Region whole() {
        return new Region(0, 0, height, width);
    }

    public boolean is(long otherHeight, long otherWidth) {
        return height == otherHeight && width == otherWidth;
    }

    /** Compares the sizes alone. */
    public boolean is(Shape other) {
        return is(other.height, other.width);
    }

    /** Has the sizes of a binary operation with this on its left, or is null if the two do not fit. */
    public @Nullable Shape broadcast(Shape right) {
        if ((right.height == height || right.height == 1) && (right.width == width || right.width == 1)) {
            return this;
        }
        return width == 1 && right.height == 1 ? new Shape(height, right.width) : null;
    }

    @Override
    public String toString() {
        return height + " x " + width;
    }
}
