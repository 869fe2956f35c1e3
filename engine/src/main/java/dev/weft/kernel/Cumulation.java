package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import java.util.BitSet;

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
            return fillsIn(sparse) ? rowByRow(sparse, workspace) : ofSparse(sparse, workspace);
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
    private Matrix ofSparse(SparseMatrix source, Workspace workspace) {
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
                return rowByRow(source, workspace);
            }
        }
        return result.build();
    }

    /** Whether the result will be dense, taking it that a total which has left zero stays away from it. */
    private boolean fillsIn(SparseMatrix source) {
        BitSet started = new BitSet();
        long stored = 0;
        for (int r = 0; r < source.rows() && Matrix.prefersSparse(source.rows(), source.cols(), stored); r++) {
            for (int entry = source.start(r); entry < source.end(r); entry++) {
                if (combine(0, source.values()[entry]) != 0 && !started.get(source.columns()[entry])) {
                    started.set(source.columns()[entry]);
                    stored += source.rows() - r;
                }
            }
        }
        return !Matrix.prefersSparse(source.rows(), source.cols(), stored);
    }

    /** The totals have an array of their own, which lets the JIT vectorise the loop over a row. */
    private Matrix rowByRow(SparseMatrix source, Workspace workspace) {
        int cols = source.cols();
        DenseMatrix result = workspace.takeMatrix(source.rows(), cols);
        double[] totals = new double[cols];
        double[] row = new double[cols];
        for (int r = 0; r < source.rows(); r++) {
            workspace.poll();
            source.readRow(r, 0, cols, r == 0 ? totals : row, 0);
            if (r > 0) {
                fold(row, totals);
            }
            System.arraycopy(totals, 0, result.array(), r * cols, cols);
        }
        return result;
    }

    private void fold(double[] row, double[] totals) {
        if (this == SUM) {
            for (int c = 0; c < totals.length; c++) {
                totals[c] += row[c];
            }
        } else if (this == MAX) {
            for (int c = 0; c < totals.length; c++) {
                totals[c] = Math.max(totals[c], row[c]);
            }
        } else {
            for (int c = 0; c < totals.length; c++) {
                totals[c] = combine(totals[c], row[c]);
            }
        }
    }

    /** For two columns: y[i] = X[i, 1] + X[i, 2] * y[i - 1], from y[0] = 0. */
    public static Matrix sumOfProducts(Matrix pairs, Workspace workspace) {
        if (pairs instanceof SparseMatrix sparse) {
            return sumOfSparseProducts(sparse, workspace);
        }
        DenseMatrix dense = (DenseMatrix) pairs;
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

    private static Matrix sumOfSparseProducts(SparseMatrix pairs, Workspace workspace) {
        double[] totals = workspace.take(pairs.rows());
        double total = 0;
        for (int r = 0; r < totals.length; r++) {
            boolean restarts = pairs.start(r) == pairs.end(r) && Double.isFinite(total);
            total = restarts ? 0 : pairs.get(r, 0) + pairs.get(r, 1) * total;
            totals[r] = total;
        }
        return DenseMatrix.column(totals);
    }
}
