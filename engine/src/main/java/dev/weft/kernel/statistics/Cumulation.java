package dev.weft.kernel.statistics;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.Sums;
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
        if (cols > 1) {
            return rowByRow(source, workspace);
        }
        double[] totals = workspace.take(rows);
        CellRun column = CellRun.of(source);
        if (this == MIN || this == MAX) {
            extremesDown(column, totals);
        } else if (this == PRODUCT || !sumDown(column, totals)) {
            runDown(column, totals);
        }
        return DenseMatrix.column(totals);
    }

    /**
     * Gives the bits of {@link Sums}, twice as fast for keeping the sum in registers.
     *
     * @return false if a sum is not finite, which spoils the totals
     */
    private static boolean sumDown(CellRun column, double[] totals) {
        double sum = 0;
        double error = 0;
        for (int r = 0; r < totals.length; r++) {
            double cell = column.get(r);
            double next = sum + cell;
            error += LineStatistics.roundedOff(sum, cell, next);
            sum = next;
            totals[r] = sum + error;
        }
        return Double.isFinite(error);
    }

    /** An extreme seldom changes, so it is worked out only at a cell that may change it. */
    private void extremesDown(CellRun column, double[] totals) {
        double extreme = column.get(0);
        for (int r = 0; r < totals.length; r++) {
            double cell = column.get(r);
            if (this == MIN ? !(cell > extreme) : !(cell < extreme)) {
                extreme = this == MIN ? Math.min(extreme, cell) : Math.max(extreme, cell);
            }
            totals[r] = extreme;
        }
    }

    private void runDown(CellRun column, double[] totals) {
        RunningTotals running = RunningTotals.of(this, 1);
        for (int r = 0; r < totals.length; r++) {
            totals[r] = running.add(0, column.get(r));
        }
    }

    /** Each row of totals merges the last one with a row of the source, so the work follows the size of the result. */
    private Matrix ofSparse(SparseMatrix source, Workspace workspace) {
        SparseMatrix.Builder result = new SparseMatrix.Builder(source.rows(), source.cols(), source.entries());
        int capacity = Math.min(source.cols(), source.entries());
        int[] columns = new int[capacity];
        int[] slots = new int[capacity];
        int[] nextColumns = new int[capacity];
        int[] nextSlots = new int[capacity];
        // A column gets a fresh total each time that it leaves zero.
        RunningTotals totals = RunningTotals.of(this, source.entries());
        int used = 0;
        int size = 0;
        long stored = 0;
        for (int r = 0; r < source.rows(); r++) {
            int nextSize = 0;
            int entry = source.start(r);
            for (int i = 0; i < size || entry < source.end(r); ) {
                int totalColumn = i < size ? columns[i] : Integer.MAX_VALUE;
                int cellColumn = entry < source.end(r) ? source.columns()[entry] : Integer.MAX_VALUE;
                int col = Math.min(totalColumn, cellColumn);
                int slot = totalColumn == col ? slots[i++] : used++;
                if (totalColumn != col && r > 0) {
                    totals.add(slot, 0);
                }
                double total = totals.add(slot, cellColumn == col ? source.values()[entry++] : 0);
                if (Double.doubleToRawLongBits(total) != 0 || totals.hasRemainder(slot)) {
                    result.add(r, col, total);
                    nextColumns[nextSize] = col;
                    nextSlots[nextSize++] = slot;
                }
            }
            size = nextSize;
            System.arraycopy(nextColumns, 0, columns, 0, size);
            System.arraycopy(nextSlots, 0, slots, 0, size);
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
                if (leavesZero(source.values()[entry]) && !started.get(source.columns()[entry])) {
                    started.set(source.columns()[entry]);
                    stored += source.rows() - r;
                }
            }
        }
        return !Matrix.prefersSparse(source.rows(), source.cols(), stored);
    }

    private boolean leavesZero(double cell) {
        return switch (this) {
            case SUM -> cell != 0;
            case PRODUCT -> !Double.isFinite(cell);
            case MIN -> !(cell >= 0);
            case MAX -> !(cell <= 0);
        };
    }

    private Matrix rowByRow(Matrix source, Workspace workspace) {
        int cols = source.cols();
        DenseMatrix result = workspace.takeMatrix(source.rows(), cols);
        RunningTotals totals = RunningTotals.of(this, cols);
        double[] row = new double[cols];
        for (int r = 0; r < source.rows(); r++) {
            workspace.poll();
            source.readRow(r, 0, cols, row, 0);
            totals.addRow(row);
            System.arraycopy(row, 0, result.array(), r * cols, cols);
        }
        return result;
    }

    /** For two columns: y[i] = X[i, 1] + X[i, 2] * y[i - 1], from y[0] = 0. */
    public static Matrix sumOfProducts(Matrix pairs, Workspace workspace) {
        CellRun terms = CellRun.ofColumn(pairs, 0);
        CellRun factors = CellRun.ofColumn(pairs, 1);
        double[] totals = workspace.take(pairs.rows());
        Sums total = new Sums(1);
        for (int r = 0; r < totals.length; r++) {
            total.multiply(0, factors.get(r));
            total.add(0, terms.get(r));
            totals[r] = total.get(0);
        }
        return DenseMatrix.column(totals);
    }
}
