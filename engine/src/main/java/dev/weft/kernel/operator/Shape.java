package dev.weft.kernel.operator;

import dev.weft.data.Grid;
import org.jspecify.annotations.Nullable;

/** The size of a matrix, and the rules by which sizes combine cell by cell. */
public record Shape(int rows, int cols) {
    public static Shape of(Grid grid) {
        return new Shape(grid.rows(), grid.cols());
    }

    public long cells() {
        return (long) rows * cols;
    }

    public boolean is(int otherRows, int otherCols) {
        return rows == otherRows && cols == otherCols;
    }

    public boolean is(Shape other) {
        return is(other.rows, other.cols);
    }

    /** The shape of a binary operation that has this on its left, or null if the two do not fit. */
    public @Nullable Shape broadcast(Shape right) {
        if ((right.rows == rows || right.rows == 1) && (right.cols == cols || right.cols == 1)) {
            return this;
        }
        return cols == 1 && right.rows == 1 ? new Shape(rows, right.cols) : null;
    }

    @Override
    public String toString() {
        return rows + " x " + cols;
    }
}
