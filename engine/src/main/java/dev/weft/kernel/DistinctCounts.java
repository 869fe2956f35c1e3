package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;

/** Counts different values exactly. All NaNs are one value, and so are the two zeros. */
public final class DistinctCounts {
    private DistinctCounts() {}

    public static int ofAll(Matrix source, Workspace workspace) {
        return Ordering.distinct(source, workspace).rows();
    }

    /** A column. */
    public static Matrix ofRows(Matrix source, Workspace workspace) {
        double[] counts = workspace.take(source.rows());
        RadixSort sort = new RadixSort(source.cols());
        for (int row = 0; row < counts.length; row++) {
            workspace.poll();
            counts[row] = count(storedIn(source, row), source.cols(), sort, workspace);
        }
        return DenseMatrix.column(counts);
    }

    /** A row. */
    public static Matrix ofColumns(Matrix source, Workspace workspace) {
        return Reshaping.byRows(ofRows(Transposes.of(source, workspace), workspace), 1, source.cols());
    }

    private static CellRun storedIn(Matrix source, int row) {
        if (source instanceof SparseMatrix sparse) {
            return new CellRun(sparse.values(), sparse.start(row), 1, sparse.end(row) - sparse.start(row));
        }
        DenseMatrix dense = (DenseMatrix) source;
        return new CellRun(dense.array(), dense.offset() + row * dense.stride(), 1, dense.cols());
    }

    private static int count(CellRun stored, int cells, RadixSort sort, Workspace workspace) {
        int size = 0;
        for (; size < stored.length(); size++) {
            sort.keys[size] = RadixSort.keyOf(stored.get(size));
        }
        if (size < cells) {
            sort.keys[size++] = RadixSort.keyOf(0);
        }
        sort.sort(size, workspace);
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += i == 0 || sort.keys[i] != sort.keys[i - 1] ? 1 : 0;
        }
        return count;
    }
}
