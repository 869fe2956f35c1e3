package dev.weft;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.internal.job.Checks;
import java.util.Arrays;
import java.util.Objects;

/** A matrix, stored densely or sparsely. Rows and columns count from 0, as in Java. */
public final class DmlMatrix extends DmlValue {
    /** Takes the cells of a matrix. */
    @FunctionalInterface
    public interface CellConsumer {
        /** Takes one cell. */
        void accept(int row, int col, double value);
    }

    private final Matrix matrix;

    DmlMatrix(Matrix matrix) {
        super(matrix);
        this.matrix = matrix;
    }

    /** A copy of these rows, which must be equally long. */
    public static DmlMatrix ofRows(double[]... rows) {
        int cols = rows.length == 0 ? 0 : rows[0].length;
        double[] cells = new double[Math.multiplyExact(rows.length, cols)];
        for (int row = 0; row < rows.length; row++) {
            if (rows[row].length != cols) {
                throw new IllegalArgumentException(
                        "row " + row + " has " + rows[row].length + " cells, but row 0 has " + cols);
            }
            System.arraycopy(rows[row], 0, cells, row * cols, cols);
        }
        return wrap(rows.length, cols, cells);
    }

    /**
     * These cells, row after row, without a copy. Weft never changes them; nor may the caller, as long as it uses this
     * matrix or an output of a script that got it.
     */
    public static DmlMatrix wrap(int rows, int cols, double[] cells) {
        if (rows < 0 || cols < 0 || (long) rows * cols != cells.length) {
            throw new IllegalArgumentException(
                    cells.length + " cells do not make a " + rows + " x " + cols + " matrix");
        }
        return new DmlMatrix(new DenseMatrix(rows, cols, cells));
    }

    /**
     * A matrix that is zero but for the given cells, which may come in any order.
     *
     * @throws IllegalArgumentException if a cell lies outside it or is given twice
     */
    public static DmlMatrix sparse(int rows, int cols, int[] cellRows, int[] cellCols, double[] values) {
        Checks.atLeast(0, Math.min(rows, cols), "the size");
        if (cellRows.length != values.length || cellCols.length != values.length) {
            throw new IllegalArgumentException(
                    "give one row and one column for each of the " + values.length + " values");
        }
        int[] ends = new int[rows];
        for (int cell = 0; cell < values.length; cell++) {
            if (cellRows[cell] < 0 || cellRows[cell] >= rows || cellCols[cell] < 0 || cellCols[cell] >= cols) {
                throw wrongCell(cellRows[cell], cellCols[cell], "is outside a " + rows + " x " + cols + " matrix");
            }
            ends[cellRows[cell]]++;
        }
        for (int row = 1; row < rows; row++) {
            ends[row] += ends[row - 1];
        }
        // A counting sort by row. Each key is a cell's column above its position in the arrays.
        long[] keys = new long[values.length];
        int[] starts = ends.clone();
        for (int cell = values.length - 1; cell >= 0; cell--) {
            keys[--starts[cellRows[cell]]] = (long) cellCols[cell] << Integer.SIZE | cell;
        }
        SparseMatrix.Builder builder = new SparseMatrix.Builder(rows, cols, values.length);
        for (int row = 0; row < rows; row++) {
            Arrays.sort(keys, starts[row], ends[row]);
            int lastCol = -1;
            for (int at = starts[row]; at < ends[row]; at++) {
                int col = (int) (keys[at] >> Integer.SIZE);
                if (col == lastCol) {
                    throw wrongCell(row, col, "is given twice");
                }
                builder.add(row, col, values[(int) keys[at]]);
                lastCol = col;
            }
        }
        return new DmlMatrix(builder.build().inBestFormat());
    }

    private static IllegalArgumentException wrongCell(int row, int col, String fault) {
        return new IllegalArgumentException("the cell (" + row + ", " + col + ") " + fault);
    }

    /** The number of rows. */
    public int rows() {
        return matrix.rows();
    }

    /** The number of columns. */
    public int cols() {
        return matrix.cols();
    }

    /** One cell. */
    public double get(int row, int col) {
        return matrix.get(Objects.checkIndex(row, rows()), Objects.checkIndex(col, cols()));
    }

    /** A copy of the cells, as one array for each row. */
    public double[][] toRows() {
        double[][] copy = new double[rows()][cols()];
        for (int row = 0; row < copy.length; row++) {
            matrix.readRow(row, 0, cols(), copy[row], 0);
        }
        return copy;
    }

    /** A copy of the cells, row after row; of a vector, simply its numbers. */
    public double[] toArray() {
        return matrix.toArray();
    }

    /** Visits the cells that are not zero, row after row, in a time that for a sparse matrix depends only on those. */
    public void forEachNonZero(CellConsumer consumer) {
        SparseMatrix sparse = matrix.toSparse();
        for (int row = 0; row < rows(); row++) {
            for (int entry = sparse.start(row); entry < sparse.end(row); entry++) {
                if (sparse.values()[entry] != 0) {
                    consumer.accept(row, sparse.columns()[entry], sparse.values()[entry]);
                }
            }
        }
    }
}
