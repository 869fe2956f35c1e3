package dev.weft.io.coordinate;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.NonZeros;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.ordering.EntrySort;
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
        return toSparse(lists, new EntrySort(rows, cols), repeats, workspace);
    }

    private void copyTo(DenseMatrix matrix, Repeats repeats) {
        for (int i = 0; i < size; i++) {
            matrix.set(rows[i], cols[i], repeats.enter(rows[i], cols[i], matrix.get(rows[i], cols[i]), values[i]));
        }
    }

    private static SparseMatrix toSparse(
            List<CellList> lists, EntrySort entries, Repeats repeats, Workspace workspace) {
        for (CellList list : lists) {
            workspace.poll();
            for (int i = 0; i < list.size; i++) {
                entries.count(list.rows[i]);
            }
        }
        entries.allocate();
        for (CellList list : lists) {
            workspace.poll();
            for (int i = 0; i < list.size; i++) {
                entries.add(list.rows[i], list.cols[i], list.values[i]);
            }
        }
        return entries.finish(repeats::mergeAll, workspace);
    }
}
