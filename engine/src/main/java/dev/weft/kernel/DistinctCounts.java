package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;

/** Counts different values exactly. All NaNs are one value, and so are the two zeros. */
public final class DistinctCounts {
    /** In cells read or written, as {@link Bands} counts work. */
    private static final int WORK_PER_CELL = 16;

    private DistinctCounts() {}

    public static int ofAll(Matrix source, Workspace workspace) {
        return Ordering.distinct(source, workspace).rows();
    }

    /** A column. */
    public static Matrix ofRows(Matrix source, Workspace workspace) {
        double[] counts = workspace.take(source.rows());
        long stored = source instanceof SparseMatrix sparse ? sparse.entries() : source.cells();
        Bands.forEach(counts.length, 1, WORK_PER_CELL * stored, workspace, (first, rows, own) -> {
            RadixSort sort = new RadixSort(source.cols());
            for (int row = first; row < first + rows; row++) {
                own.poll();
                counts[row] = count(storedIn(source, row), source.cols(), sort, own);
            }
        });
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
