package dev.weft.data.matrix;

import org.jspecify.annotations.Nullable;

/**
 * A second copy of a sparse matrix that is multiplied again and again. Short rows of uneven length each cost a
 * mispredicted branch, and wait for their own sum. Here they are sorted by length within small windows and taken four at
 * a time, with the entries that all four have in turn. What a longer row has beyond those stays in the matrix.
 */
public final class InterleavedRows {
    public static final int GROUP = 4;

    /** A row moves only within its window, so results are still written close together. */
    public static final int WINDOW = 256;

    /** Longer rows gain nothing. */
    private static final int LONGEST = 32;

    /** A copy takes no more than this share of the heap. */
    private static final int HEAP_SHARE = 32;

    /** For each position, its row. The last rows of the matrix, which fill no group, are missing. */
    public final int[] rows;

    /** Where the entries of each group start, and the last ends. */
    public final int[] starts;

    public final int[] columns;

    /** Null if all are 1. */
    public final double @Nullable [] values;

    /** For each group, whether a row has more entries. */
    public final boolean[] goesOn;

    private InterleavedRows(SparseMatrix matrix) {
        rows = new int[matrix.rows() - matrix.rows() % GROUP];
        starts = new int[rows.length / GROUP + 1];
        goesOn = new boolean[rows.length / GROUP];
        columns = new int[matrix.entries()];
        values = holdsOnlyOnes(matrix) ? null : new double[columns.length];
        for (int first = 0, count; first < rows.length; first += count) {
            count = Math.min(WINDOW, rows.length - first);
            sortByLength(matrix, first, count);
        }
        for (int group = 0; group < goesOn.length; group++) {
            interleave(matrix, group);
        }
    }

    /** Null unless the rows are short and uneven, and there is room. */
    static @Nullable InterleavedRows of(SparseMatrix matrix) {
        boolean fits = matrix.bytes() <= Runtime.getRuntime().maxMemory() / HEAP_SHARE;
        return fits && isUneven(matrix) ? new InterleavedRows(matrix) : null;
    }

    private static int length(SparseMatrix matrix, int row) {
        return Math.min(LONGEST, matrix.end(row) - matrix.start(row));
    }

    private static boolean isUneven(SparseMatrix matrix) {
        int changes = 0;
        for (int row = 1; row < matrix.rows(); row++) {
            changes += length(matrix, row) == length(matrix, row - 1) ? 0 : 1;
        }
        return changes > matrix.rows() / 2;
    }

    private static boolean holdsOnlyOnes(SparseMatrix matrix) {
        int row = 0;
        while (row < matrix.rows() && matrix.isUnitRow(row)) {
            row++;
        }
        return row == matrix.rows();
    }

    private void sortByLength(SparseMatrix matrix, int first, int count) {
        int[] next = new int[LONGEST + 2];
        for (int row = first; row < first + count; row++) {
            next[length(matrix, row) + 1]++;
        }
        for (int length = 1; length < next.length; length++) {
            next[length] += next[length - 1];
        }
        for (int row = first; row < first + count; row++) {
            rows[first + next[length(matrix, row)]++] = row;
        }
    }

    private void interleave(SparseMatrix matrix, int group) {
        int common = length(matrix, rows[group * GROUP]);
        starts[group + 1] = starts[group] + GROUP * common;
        for (int member = 0; member < GROUP; member++) {
            int row = rows[group * GROUP + member];
            int entry = matrix.start(row);
            for (int at = starts[group] + member; at < starts[group + 1]; at += GROUP, entry++) {
                columns[at] = matrix.columns()[entry];
                if (values != null) {
                    values[at] = matrix.values()[entry];
                }
            }
            goesOn[group] |= entry != matrix.end(row);
        }
    }
}
