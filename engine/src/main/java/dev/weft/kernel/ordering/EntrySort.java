package dev.weft.kernel.ordering;

import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.MemoryGuard;

/**
 * Makes a sparse matrix of entries that come in any order, by a counting sort of the rows and then a sort within each.
 * The caller goes through its entries twice: to {@link #count} them and, after {@link #allocate}, to {@link #add} them.
 */
public final class EntrySort {
    /** Gives a cell its value from all that were added for it, which are in the order of adding. Any thread may call. */
    public interface Merger {
        double merge(int row, int col, double[] values, int from, int until);
    }

    /** In cells read or written, as {@link Bands} counts work. */
    private static final int WORK_PER_ENTRY = 8;

    private final int rows;
    private final int cols;

    /** Each row is counted one place to the right, where adding its entries leaves its end. */
    private final int[] pointers;

    private int[] columns = {};
    private double[] values = {};
    private int entries;

    public EntrySort(int rows, int cols) {
        MemoryGuard.charge(13L * rows);
        this.rows = rows;
        this.cols = cols;
        this.pointers = new int[rows + 1];
    }

    public void count(int row) {
        pointers[row + 1]++;
        entries++;
    }

    public void allocate() {
        MemoryGuard.charge(12L * entries);
        RadixSort.turnIntoStarts(pointers, 0);
        columns = new int[entries];
        values = new double[entries];
    }

    public void add(int row, int col, double value) {
        int place = pointers[row + 1]++;
        columns[place] = col;
        values[place] = value;
    }

    /** A cell that comes to 0.0 is left out. The merger need not be asked about a single value other than zero. */
    public SparseMatrix finish(Merger merger, Workspace workspace) {
        int[] lengths = new int[rows];
        Bands.forEach(
                rows,
                1,
                (long) WORK_PER_ENTRY * entries,
                workspace,
                (first, count, own) -> sortRows(first, first + count, merger, lengths, own));
        int size = 0;
        for (int r = 0; r < rows; r++) {
            if (pointers[r] != size) {
                System.arraycopy(columns, pointers[r], columns, size, lengths[r]);
                System.arraycopy(values, pointers[r], values, size, lengths[r]);
                pointers[r] = size;
            }
            size += lengths[r];
        }
        pointers[rows] = size;
        return SparseMatrix.ofCompressedRows(rows, cols, pointers, columns, values);
    }

    /** Sorts rows where they lie, and notes how many entries each has left. */
    private void sortRows(int from, int until, Merger merger, int[] lengths, Workspace workspace) {
        RadixSort sort = new RadixSort(0);
        double[] sorted = {};
        for (int r = from; r < until; r++) {
            int start = pointers[r];
            int length = pointers[r + 1] - start;
            if (!isFinished(start, length)) {
                workspace.poll();
                if (length > sorted.length) {
                    sort = new RadixSort(length);
                    sorted = new double[length];
                }
                for (int i = 0; i < length; i++) {
                    sort.keys[i] = columns[start + i];
                    sort.positions[i] = start + i;
                }
                sort.sort(length, workspace);
                length = merge(r, length, sort, sorted, merger);
            }
            lengths[r] = length;
        }
    }

    /** Whether the columns already ascend and no value is zero, as in most files. */
    private boolean isFinished(int start, int length) {
        for (int i = start; i < start + length; i++) {
            if (values[i] == 0 || (i > start && columns[i - 1] >= columns[i])) {
                return false;
            }
        }
        return true;
    }

    private int merge(int row, int length, RadixSort sort, double[] sorted, Merger merger) {
        for (int i = 0; i < length; i++) {
            sorted[i] = values[sort.positions[i]];
        }
        int end = pointers[row];
        for (int i = 0, first = 0; i < length; i++) {
            if (i + 1 == length || sort.keys[i + 1] != sort.keys[i]) {
                columns[end] = (int) sort.keys[i];
                values[end] = merger.merge(row, columns[end], sorted, first, i + 1);
                end += Double.doubleToRawLongBits(values[end]) == 0 ? 0 : 1;
                first = i + 1;
            }
        }
        return end - pointers[row];
    }
}
