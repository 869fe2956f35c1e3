package dev.weft.kernel;

import dev.weft.data.matrix.DenseMatrix;
import java.util.Arrays;

/** Dense cells with a step for each direction, so that a transpose or a block of them copies nothing. */
@SuppressWarnings("ArrayRecordComponent")
public // A view, which is never compared.
record Strided(int rows, int cols, double[] array, int offset, int rowStep, int colStep) {
    /** The side of a square whose rows and columns both stay in the first cache while it is turned. */
    private static final int TURNED_SIDE = 32;

    public static Strided of(DenseMatrix matrix) {
        return new Strided(matrix.rows(), matrix.cols(), matrix.array(), matrix.offset(), matrix.stride(), 1);
    }

    /** Contiguous rows from the start of an array. */
    public static Strided over(int rows, int cols, double[] array) {
        return new Strided(rows, cols, array, 0, cols, 1);
    }

    public int at(int row, int col) {
        return offset + row * rowStep + col * colStep;
    }

    public Strided transposed() {
        return new Strided(cols, rows, array, offset, colStep, rowStep);
    }

    public Strided rowRange(int first, int count) {
        return new Strided(count, cols, array, at(first, 0), rowStep, colStep);
    }

    public Strided colRange(int first, int count) {
        return new Strided(rows, count, array, at(0, first), rowStep, colStep);
    }

    public void clear() {
        if (colStep == 1 && rowStep == cols) {
            Arrays.fill(array, offset, offset + rows * cols, 0);
            return;
        }
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                array[at(r, c)] = 0;
            }
        }
    }

    /** Copies these cells to the top left corner of {@code target}. */
    public void copyTo(Strided target) {
        if (colStep == 1 && target.colStep == 1 && cols > 1) {
            for (int r = 0; r < rows; r++) {
                System.arraycopy(array, at(r, 0), target.array, target.at(r, 0), cols);
            }
            return;
        }
        for (int r = 0; r < rows; r += Math.min(TURNED_SIDE, rows - r)) {
            for (int c = 0; c < cols; c += Math.min(TURNED_SIDE, cols - c)) {
                copySquare(r, c, Math.min(TURNED_SIDE, rows - r), Math.min(TURNED_SIDE, cols - c), target);
            }
        }
    }

    private void copySquare(int row, int col, int height, int width, Strided target) {
        if (width >= height) {
            for (int r = row; r < row + height; r++) {
                copyLine(width, array, at(r, col), colStep, target.array, target.at(r, col), target.colStep);
            }
        } else {
            for (int c = col; c < col + width; c++) {
                copyLine(height, array, at(row, c), rowStep, target.array, target.at(row, c), target.rowStep);
            }
        }
    }

    /** Copies cells that lie at equal distances. */
    public static void copyLine(int count, double[] from, int fromAt, int fromStep, double[] to, int toAt, int toStep) {
        for (int end = toAt + count * toStep; toAt != end; toAt += toStep, fromAt += fromStep) {
            to[toAt] = from[fromAt];
        }
    }
}
