package dev.weft;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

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
        SparseMatrix.Builder builder = new SparseMatrix.Builder(rows, cols, values.length);
        int last = -1;
        for (int cell : inRowOrder(cellRows, cellCols)) {
            int row = cellRows[cell];
            int col = cellCols[cell];
            boolean repeated = last >= 0 && row == cellRows[last] && col == cellCols[last];
            if (repeated || row < 0 || row >= rows || col < 0 || col >= cols) {
                throw new IllegalArgumentException("the cell (" + row + ", " + col + ") "
                        + (repeated ? "is given twice" : "is outside a " + rows + " x " + cols + " matrix"));
            }
            builder.add(row, col, values[cell]);
            last = cell;
        }
        return new DmlMatrix(builder.build().inBestFormat());
    }

    /** Sorts by column and then by row, each time with the position so far as the key's low half, which keeps ties. */
    private static int[] inRowOrder(int[] cellRows, int[] cellCols) {
        int[] order = IntStream.range(0, cellRows.length).toArray();
        for (int[] key : List.of(cellCols, cellRows)) {
            int[] before = order;
            order = IntStream.range(0, before.length)
                    .mapToLong(position -> (long) key[before[position]] << Integer.SIZE | position)
                    .sorted()
                    .mapToInt(keyed -> before[(int) keyed])
                    .toArray();
        }
        return order;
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
        return matrix instanceof DenseMatrix dense
                ? dense.copy().array()
                : matrix.toDense().array();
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
