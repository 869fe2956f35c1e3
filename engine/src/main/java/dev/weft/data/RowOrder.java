package dev.weft.data;

import org.jspecify.annotations.Nullable;

/**
 * An order in which to visit the rows of a sparse matrix that is multiplied again and again. Short rows of uneven length
 * each cost a mispredicted branch; sorted by length within small windows, they do not. Any order is right, so this one
 * may outlast changes to the rows.
 */
public final class RowOrder {
    /** A row moves only within its window, whose entries stay in the first cache. */
    public static final int WINDOW = 256;

    private static final int LONGEST_SORTED = 32;

    /** Sorting costs about one product. */
    private static final int USES_BEFORE_SORTING = 3;

    private int uses;
    private volatile byte @Nullable [] places;

    /** For each position, the place within its window of the row to visit there; null for the natural order. */
    byte @Nullable [] of(SparseMatrix matrix) {
        if (places == null && uses <= USES_BEFORE_SORTING && ++uses > USES_BEFORE_SORTING && isUneven(matrix)) {
            places = sorted(matrix);
        }
        return places;
    }

    private static int length(SparseMatrix matrix, int row) {
        return Math.min(LONGEST_SORTED, matrix.end(row) - matrix.start(row));
    }

    private static boolean isUneven(SparseMatrix matrix) {
        int changes = 0;
        for (int row = 1; row < matrix.rows(); row++) {
            changes += length(matrix, row) == length(matrix, row - 1) ? 0 : 1;
        }
        return changes > matrix.rows() / 2;
    }

    private static byte[] sorted(SparseMatrix matrix) {
        byte[] places = new byte[matrix.rows()];
        for (int first = 0, count; first < places.length; first += count) {
            count = Math.min(WINDOW, places.length - first);
            int[] next = new int[LONGEST_SORTED + 2];
            for (int i = 0; i < count; i++) {
                next[length(matrix, first + i) + 1]++;
            }
            for (int length = 1; length < next.length; length++) {
                next[length] += next[length - 1];
            }
            for (int i = 0; i < count; i++) {
                places[first + next[length(matrix, first + i)]++] = (byte) i;
            }
        }
        return places;
    }
}
