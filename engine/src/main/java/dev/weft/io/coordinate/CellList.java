package dev.weft.io.coordinate;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.NonZeros;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.Arrays;
import java.util.List;

/** Cells in any order, on their way to a matrix. */
public final class CellList {
    private int[] rows = new int[16];
    private int[] cols = new int[16];
    private double[] values = new double[16];
    private int size;

    /** Skips 0.0. */
    public void add(int row, int col, double value) {
        if (Double.doubleToRawLongBits(value) == 0) {
            return;
        }
        if (size == rows.length) {
            resize((int) Math.min(Matrix.MAX_STORED, 2L * size + 16));
        }
        rows[size] = row;
        cols[size] = col;
        values[size++] = value;
    }

    int size() {
        return size;
    }

    void forEach(NonZeros.Visitor visitor) {
        for (int i = 0; i < size; i++) {
            visitor.visit(rows[i], cols[i], values[i]);
        }
    }

    /** Gives up the spare room. */
    public CellList trimmed() {
        resize(size);
        return this;
    }

    private void resize(int capacity) {
        MemoryGuard.charge(16L * capacity);
        rows = Arrays.copyOf(rows, capacity);
        cols = Arrays.copyOf(cols, capacity);
        values = Arrays.copyOf(values, capacity);
    }

    public CellList movedDown(int distance) {
        for (int i = 0; i < size; i++) {
            rows[i] += distance;
        }
        return this;
    }

    void moveColumn(int from, int to) {
        for (int i = 0; i < size; i++) {
            cols[i] = cols[i] == from ? to : cols[i];
        }
    }

    public static Matrix toMatrix(
            List<CellList> lists, int rows, int cols, Repeats repeats, DataPath source, Workspace workspace) {
        long entries = 0;
        for (CellList list : lists) {
            entries += list.size;
        }
        if (!Matrix.prefersSparse(rows, cols, entries)) {
            DenseMatrix matrix = Allocation.dense(rows, cols, source);
            for (CellList list : lists) {
                workspace.poll();
                list.copyTo(matrix, repeats);
            }
            return Allocation.inBestFormat(matrix, workspace);
        }
        Allocation.checkSparse(rows, cols, entries, source);
        return toSparse(lists, rows, cols, (int) entries, repeats, workspace);
    }

    private void copyTo(DenseMatrix matrix, Repeats repeats) {
        for (int i = 0; i < size; i++) {
            double earlier = matrix.get(rows[i], cols[i]);
            boolean isNew = Double.doubleToRawLongBits(earlier) == 0;
            matrix.set(rows[i], cols[i], isNew ? values[i] : repeats.merge(rows[i], cols[i], earlier, values[i]));
        }
    }

    private static SparseMatrix toSparse(
            List<CellList> lists, int rows, int cols, int entries, Repeats repeats, Workspace workspace) {
        MemoryGuard.charge(9L * rows + 12L * entries);
        // Each row's pointer starts one place to the right, and filling the row turns it into the next row's.
        int[] pointers = new int[rows + 2];
        for (CellList list : lists) {
            workspace.poll();
            for (int i = 0; i < list.size; i++) {
                pointers[list.rows[i] + 2]++;
            }
        }
        for (int r = 2; r < pointers.length; r++) {
            pointers[r] += pointers[r - 1];
        }
        int[] columns = new int[entries];
        double[] values = new double[entries];
        for (CellList list : lists) {
            workspace.poll();
            for (int i = 0; i < list.size; i++) {
                int entry = pointers[list.rows[i] + 1]++;
                columns[entry] = list.cols[i];
                values[entry] = list.values[i];
            }
        }
        int kept = 0;
        for (int r = 0, start = 0; r < rows; r++) {
            workspace.poll();
            int end = pointers[r + 1];
            int rowStart = kept;
            sortByColumn(columns, values, start, end);
            for (int entry = start; entry < end; entry++) {
                if (kept > rowStart && columns[entry] == columns[kept - 1]) {
                    values[kept - 1] = repeats.merge(r, columns[entry], values[kept - 1], values[entry]);
                    kept -= Double.doubleToRawLongBits(values[kept - 1]) == 0 ? 1 : 0;
                } else {
                    columns[kept] = columns[entry];
                    values[kept++] = values[entry];
                }
            }
            pointers[r + 1] = kept;
            start = end;
        }
        return SparseMatrix.ofCompressedRows(rows, cols, pointers, columns, values);
    }

    private static void sortByColumn(int[] columns, double[] values, int start, int end) {
        int ordered = start + 1;
        while (ordered < end && columns[ordered - 1] <= columns[ordered]) {
            ordered++;
        }
        if (ordered >= end) {
            return;
        }
        double[] unsorted = Arrays.copyOfRange(values, start, end);
        long[] keys = new long[end - start];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = ((long) columns[start + i] << 32) | i;
        }
        Arrays.sort(keys);
        for (int i = 0; i < keys.length; i++) {
            columns[start + i] = (int) (keys[i] >>> 32);
            values[start + i] = unsorted[(int) keys[i]];
        }
    }
}
