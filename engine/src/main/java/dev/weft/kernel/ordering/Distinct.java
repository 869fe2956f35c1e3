package dev.weft.kernel.ordering;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.reorganisation.Transposes;
import java.util.Arrays;

/** The different values in a matrix, or in each row or column. All NaNs are one value, and so are the two zeros. */
public final class Distinct {
    /** In cells read or written, as {@link Bands} counts work. */
    private static final int WORK_PER_CELL = 16;

    /** Gets the different values of a row as the first {@code count} keys, ascending. */
    private interface RowAction {
        void accept(int row, long[] keys, int count);
    }

    private Distinct() {}

    /** Those of all cells, ascending, as a column. */
    public static Matrix inAll(Matrix source, Workspace workspace) {
        CellRun stored = CellRun.of(CellTests.stored(source));
        RadixSort sort = new RadixSort((int) Math.min(source.cells(), stored.length() + 1L));
        double[] values = workspace.take(sortDistinct(stored, source.cells(), sort, workspace));
        Arrays.setAll(values, i -> RadixSort.valueOf(sort.keys[i]));
        return DenseMatrix.column(values);
    }

    /** A column. */
    public static Matrix countInRows(Matrix source, Workspace workspace) {
        double[] counts = workspace.take(source.rows());
        forEachRow(source, workspace, (row, keys, count) -> counts[row] = count);
        return DenseMatrix.column(counts);
    }

    /** A row. */
    public static Matrix countInColumns(Matrix source, Workspace workspace) {
        return Reshaping.byRows(countInRows(Transposes.of(source, workspace), workspace), 1, source.cols());
    }

    /** Each row's values, ascending, and then zeros up to the longest row. */
    public static Matrix inRows(Matrix source, Workspace workspace) {
        long[][] found = new long[source.rows()][];
        forEachRow(source, workspace, (row, keys, count) -> found[row] = Arrays.copyOf(keys, count));
        int width = 0;
        long entries = 0;
        for (long[] keys : found) {
            width = Math.max(width, keys.length);
            entries += keys.length;
        }
        SparseMatrix.Builder result = new SparseMatrix.Builder(found.length, width, entries);
        for (int r = 0; r < found.length; r++) {
            for (int c = 0; c < found[r].length; c++) {
                result.add(r, c, RadixSort.valueOf(found[r][c]));
            }
        }
        return result.build().inBestFormat();
    }

    public static Matrix inColumns(Matrix source, Workspace workspace) {
        return Transposes.of(inRows(Transposes.of(source, workspace), workspace), workspace);
    }

    private static void forEachRow(Matrix source, Workspace workspace, RowAction action) {
        long stored = source instanceof SparseMatrix sparse ? sparse.entries() : source.cells();
        Bands.forEach(source.rows(), 1, WORK_PER_CELL * stored, workspace, (first, rows, own) -> {
            RadixSort sort = new RadixSort((int) Math.min(source.cols(), stored + 1));
            for (int row = first; row < first + rows; row++) {
                own.poll();
                action.accept(row, sort.keys, sortDistinct(CellRun.storedInRow(source, row), source.cols(), sort, own));
            }
        });
    }

    private static int sortDistinct(CellRun stored, long cells, RadixSort sort, Workspace workspace) {
        long[] keys = sort.keys;
        int size = 0;
        for (; size < stored.length(); size++) {
            keys[size] = RadixSort.keyOf(stored.get(size));
        }
        if (size < cells) {
            keys[size++] = RadixSort.keyOf(0);
        }
        sort.sort(size, workspace);
        int count = Math.min(1, size);
        for (int i = 1; i < size; i++) {
            keys[count] = keys[i];
            count += keys[i] != keys[count - 1] ? 1 : 0;
        }
        return count;
    }
}
