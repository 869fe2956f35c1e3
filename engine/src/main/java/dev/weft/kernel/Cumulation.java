package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;

/** A running total of some kind, down each column. */
public enum Cumulation {
    SUM,
    PRODUCT,
    MIN,
    MAX;

    public Matrix of(Matrix source, Workspace workspace) {
        int rows = source.rows();
        int cols = source.cols();
        if (rows <= 1) {
            return source;
        }
        if (source instanceof SparseMatrix sparse) {
            return ofSparse(sparse);
        }
        DenseMatrix dense = (DenseMatrix) source;
        DenseMatrix result = workspace.takeMatrix(rows, cols);
        dense.readRow(0, 0, cols, result.array(), 0);
        if (cols == 1) {
            runDown(CellRun.of(dense), result.array());
        } else {
            for (int r = 1; r < rows; r++) {
                extend(dense.array(), dense.offset() + r * dense.stride(), result.array(), r * cols, cols);
            }
        }
        return result;
    }

    private void runDown(CellRun column, double[] totals) {
        double total = totals[0];
        for (int r = 1; r < totals.length; r++) {
            total = combine(total, column.get(r));
            totals[r] = total;
        }
    }

    private void extend(double[] cells, int first, double[] totals, int at, int cols) {
        for (int c = 0; c < cols; c++) {
            totals[at + c] = combine(totals[at - cols + c], cells[first + c]);
        }
    }

    private double combine(double total, double cell) {
        if (this == SUM) {
            return total + cell;
        }
        if (this == PRODUCT) {
            return total * cell;
        }
        // An extreme seldom changes, and a predicted branch is quicker than waiting for each minimum or maximum.
        if (this == MIN) {
            return cell > total ? total : Math.min(total, cell);
        }
        return cell < total ? total : Math.max(total, cell);
    }

    /** Each row of totals merges the last one with a row of the source, so the work follows the size of the result. */
    private Matrix ofSparse(SparseMatrix source) {
        SparseMatrix.Builder result = new SparseMatrix.Builder(source.rows(), source.cols(), source.entries());
        int capacity = Math.min(source.cols(), source.entries());
        int[] columns = new int[capacity];
        double[] totals = new double[capacity];
        int[] nextColumns = new int[capacity];
        double[] nextTotals = new double[capacity];
        int size = 0;
        long stored = 0;
        for (int r = 0; r < source.rows(); r++) {
            int nextSize = 0;
            int entry = source.start(r);
            for (int i = 0; i < size || entry < source.end(r); ) {
                int totalColumn = i < size ? columns[i] : Integer.MAX_VALUE;
                int cellColumn = entry < source.end(r) ? source.columns()[entry] : Integer.MAX_VALUE;
                int col = Math.min(totalColumn, cellColumn);
                double before = totalColumn == col ? totals[i++] : 0;
                double cell = cellColumn == col ? source.values()[entry++] : 0;
                double total = r == 0 ? cell : combine(before, cell);
                if (Double.doubleToRawLongBits(total) != 0) {
                    result.add(r, col, total);
                    nextColumns[nextSize] = col;
                    nextTotals[nextSize++] = total;
                }
            }
            size = nextSize;
            System.arraycopy(nextColumns, 0, columns, 0, size);
            System.arraycopy(nextTotals, 0, totals, 0, size);
            stored += size;
            if (!Matrix.prefersSparse(source.rows(), source.cols(), stored)) {
                return inPlace(source.toDense());
            }
        }
        return result.build();
    }

    private Matrix inPlace(DenseMatrix fresh) {
        for (int r = 1; r < fresh.rows(); r++) {
            extend(fresh.array(), r * fresh.cols(), fresh.array(), r * fresh.cols(), fresh.cols());
        }
        return fresh;
    }

    /** For two columns: y[i] = X[i, 1] + X[i, 2] * y[i - 1], from y[0] = 0. */
    public static Matrix sumOfProducts(Matrix pairs, Workspace workspace) {
        DenseMatrix dense = pairs.toDense();
        CellRun terms = CellRun.ofColumn(dense, 0);
        CellRun factors = CellRun.ofColumn(dense, 1);
        double[] totals = workspace.take(pairs.rows());
        double total = 0;
        for (int r = 0; r < totals.length; r++) {
            total = terms.get(r) + factors.get(r) * total;
            totals[r] = total;
        }
        return DenseMatrix.column(totals);
    }
}
