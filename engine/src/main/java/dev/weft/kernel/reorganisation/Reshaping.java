package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.Arrays;

/** Moves the cells of one matrix to other places. */
public final class Reshaping {
    private Reshaping() {}

    /** Reads and fills by rows; a view where it can be. The number of cells stays the same. */
    public static Matrix byRows(Matrix source, int rows, int cols) {
        if (source.rows() == rows && source.cols() == cols) {
            return source;
        }
        if (source instanceof DenseMatrix dense) {
            DenseMatrix flat = dense.contiguous();
            return new DenseMatrix(rows, cols, flat.array(), flat.offset(), cols);
        }
        SparseMatrix sparse = ((SparseMatrix) source).packed();
        MemoryGuard.charge(9L * rows + 12L * sparse.entries());
        int[] pointers = new int[rows + 1];
        DenseMatrix stored = sparse.storedCells();
        int[] columns = rowsPassed(sparse);
        int row = 0;
        // Where the old row starts, counted from the start of the new one.
        long shift = 0;
        for (int i = 0; i < columns.length; i++) {
            shift += (long) columns[i] * sparse.cols();
            int col = sparse.columns()[stored.offset() + i];
            for (; shift + col >= cols; shift -= cols) {
                pointers[++row] = i;
            }
            columns[i] = (int) (shift + col);
        }
        Arrays.fill(pointers, row + 1, rows + 1, columns.length);
        double[] values = (stored.offset() == 0 ? stored : stored.copy()).array();
        return SparseMatrix.ofCompressedRows(rows, cols, pointers, columns, values)
                .inBestFormat();
    }

    /** For each entry, how many rows further down it is than the one before. One flat loop then mispredicts no row's end. */
    private static int[] rowsPassed(SparseMatrix packed) {
        int[] passed = new int[packed.entries()];
        for (int r = 1; r < packed.rows() && packed.start(r) - packed.start(0) < passed.length; r++) {
            passed[packed.start(r) - packed.start(0)]++;
        }
        return passed;
    }

    /** Reads and fills by columns. */
    public static Matrix byColumns(Matrix source, int rows, int cols, Workspace workspace) {
        if (source instanceof SparseMatrix sparse) {
            return sparseByColumns(sparse, rows, cols).inBestFormat();
        }
        return Transposes.of(byRows(Transposes.of(source, workspace), /* rows= */ cols, /* cols= */ rows), workspace);
    }

    /** Sorts the entries into their new rows. A transpose would need memory for each column. */
    private static SparseMatrix sparseByColumns(SparseMatrix source, int rows, int cols) {
        MemoryGuard.charge(5L * rows + 20L * source.entries());
        int[] oldColumns = source.columns();
        int[] pointers = new int[rows + 1];
        for (int r = 0; r < source.rows(); r++) {
            for (int entry = source.start(r), end = source.end(r); entry < end; entry++) {
                pointers[(int) (((long) oldColumns[entry] * source.rows() + r) % rows)]++;
            }
        }
        for (int r = 0; r < rows; r++) {
            pointers[r + 1] += pointers[r];
        }
        // Each pointer is now at the end of its row, and filling backwards leaves it at the start.
        long[] columnAndEntry = new long[source.entries()];
        for (int r = source.rows() - 1; r >= 0; r--) {
            for (int entry = source.end(r) - 1, start = source.start(r); entry >= start; entry--) {
                long place = (long) oldColumns[entry] * source.rows() + r;
                columnAndEntry[--pointers[(int) (place % rows)]] = (place / rows) << Integer.SIZE | entry;
            }
        }
        for (int r = 0; r < rows; r++) {
            Arrays.sort(columnAndEntry, pointers[r], pointers[r + 1]);
        }
        int[] columns = new int[columnAndEntry.length];
        double[] values = new double[columns.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = (int) (columnAndEntry[i] >>> Integer.SIZE);
            values[i] = source.values()[(int) columnAndEntry[i]];
        }
        return SparseMatrix.ofCompressedRows(rows, cols, pointers, columns, values);
    }

    public static Matrix reverseRows(Matrix source, Workspace workspace) {
        int[] positions = new int[source.rows()];
        for (int r = 0; r < positions.length; r++) {
            positions[r] = positions.length - 1 - r;
        }
        return Gathering.rows(source, positions, positions.length, workspace);
    }

    /** The square matrix with a column on its diagonal. */
    public static Matrix spreadDiagonal(Matrix column, Workspace workspace) {
        CellRun cells = CellRun.of(column);
        int side = cells.length();
        if (Matrix.prefersSparse(side, side, side)) {
            SparseMatrix.Builder diagonal = new SparseMatrix.Builder(side, side, side);
            for (int i = 0; i < side; i++) {
                diagonal.add(i, i, cells.get(i));
            }
            return diagonal.build();
        }
        DenseMatrix result = Fills.dense(side, side, 0, workspace);
        for (int i = 0; i < side; i++) {
            result.set(i, i, cells.get(i));
        }
        return result;
    }

    /** The diagonal of a square matrix, as a column. */
    public static Matrix takeDiagonal(Matrix square, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(square.rows(), 1);
        for (int i = 0; i < square.rows(); i++) {
            result.set(i, 0, square.get(i, i));
        }
        return result;
    }
}
