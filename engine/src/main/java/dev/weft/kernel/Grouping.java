package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.SparseMatrix;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Statistics of rows by group. Weights, if there are any, say how often each row repeats. */
public final class Grouping {
    public enum Statistic {
        SUM,
        COUNT,
        MEAN,
        VARIANCE,
        MIN,
        MAX,
        CENTRAL_MOMENT
    }

    /** For a number of groups that the largest label decides. */
    public static final int FITTED = -1;

    private static final int ROWS_PER_PIECE = 256;

    /** For each row, its group from 0. Rows past the last group share one more, which the result leaves out. */
    private final int[] groupOfRow;

    private final int groups;
    private final CellRun weights;

    public Grouping(Matrix labels, int groups, @Nullable Matrix weights) {
        CellRun numbers = CellRun.of(labels);
        this.groupOfRow = new int[numbers.length()];
        int most = assign(numbers, groups == FITTED ? Integer.MAX_VALUE : groups, groupOfRow);
        this.groups = groups == FITTED ? most : groups;
        this.weights = CellRun.ofWeights(weights, numbers.length());
    }

    private static int assign(CellRun labels, int groups, int[] groupOfRow) {
        int most = 0;
        for (int r = 0; r < groupOfRow.length; r++) {
            int label = (int) labels.get(r);
            if (label < 1) {
                throw new ScriptError(
                        "aggregate needs groups from 1 up, but got " + labels.get(r),
                        "shift the groups, as in g - min(g) + 1");
            }
            most = Math.max(most, label);
            groupOfRow[r] = Math.min(label - 1, groups);
        }
        return most;
    }

    /** A row for each group and a column for each of the target's. Only a central moment reads the order. */
    public Matrix aggregate(Matrix target, Statistic statistic, int order, Workspace workspace) {
        int cols = target.cols();
        Matrix.denseLength(groups + 1L, Math.max(1, cols));
        double[] counts = statistic == Statistic.SUM ? new double[0] : counts();
        double[] cells = switch (statistic) {
            case SUM -> sums(target);
            case COUNT -> spread(counts, cols);
            case MEAN -> divide(sums(target), counts, 0, cols);
            case VARIANCE -> divide(deviations(target, counts, 2), counts, 1, cols);
            case CENTRAL_MOMENT -> divide(deviations(target, counts, order), counts, 0, cols);
            case MIN -> negate(greatest(target, -1, counts));
            case MAX -> greatest(target, 1, counts);
        };
        DenseMatrix result = workspace.takeMatrix(groups, cols);
        System.arraycopy(cells, 0, result.array(), 0, groups * cols);
        for (int g = 0; g < Math.min(groups, counts.length); g++) {
            if (counts[g] == 0 || (statistic == Statistic.VARIANCE && counts[g] == 1)) {
                Arrays.fill(
                        result.array(),
                        g * cols,
                        (g + 1) * cols,
                        statistic == Statistic.CENTRAL_MOMENT ? Double.NaN : 0);
            }
        }
        return result;
    }

    private double[] counts() {
        double[] counts = new double[groups + 1];
        for (int r = 0; r < groupOfRow.length; r++) {
            counts[groupOfRow[r]] += weights.get(r);
        }
        return counts;
    }

    private static double[] spread(double[] counts, int cols) {
        double[] cells = new double[counts.length * cols];
        for (int g = 0; g < counts.length; g++) {
            Arrays.fill(cells, g * cols, (g + 1) * cols, counts[g]);
        }
        return cells;
    }

    private static double[] divide(double[] cells, double[] counts, int less, int cols) {
        for (int i = 0; i < cells.length; i++) {
            cells[i] /= counts[i / cols] - less;
        }
        return cells;
    }

    private static double[] negate(double[] cells) {
        for (int i = 0; i < cells.length; i++) {
            cells[i] = -cells[i];
        }
        return cells;
    }

    private double[] sums(Matrix target) {
        int cols = target.cols();
        double[] sums = new double[(groups + 1) * cols];
        if (target instanceof SparseMatrix sparse) {
            forEachEntry(sparse, (cell, value, weight) -> sums[cell] += weight * value);
        } else if (cols == 1) {
            addColumn(CellRun.of(target), sums);
        } else {
            DenseMatrix dense = (DenseMatrix) target;
            for (int r = 0; r < groupOfRow.length; r++) {
                addRow(
                        dense.array(),
                        dense.offset() + r * dense.stride(),
                        weights.get(r),
                        sums,
                        groupOfRow[r] * cols,
                        cols);
            }
        }
        return sums;
    }

    private void addColumn(CellRun column, double[] sums) {
        for (int r = 0; r < groupOfRow.length; r++) {
            sums[groupOfRow[r]] += weights.get(r) * column.get(r);
        }
    }

    private static void addRow(double[] cells, int first, double weight, double[] sums, int at, int cols) {
        for (int c = 0; c < cols; c++) {
            sums[at + c] += weight * cells[first + c];
        }
    }

    /** Sums of powers of the distances from the group's mean. */
    private double[] deviations(Matrix target, double[] counts, int order) {
        int cols = target.cols();
        double[] means = divide(sums(target), counts, 0, cols);
        double[] sums = new double[means.length];
        if (target instanceof SparseMatrix sparse) {
            forEachEntry(
                    sparse,
                    (cell, value, weight) -> sums[cell] += weight * WeightedMoments.power(value - means[cell], order));
            double[] zeros = weightOfZeros(sparse, counts);
            for (int cell = 0; cell < sums.length; cell++) {
                sums[cell] += zeros[cell] * WeightedMoments.power(-means[cell], order);
            }
            return sums;
        }
        forEachColumnPiece((DenseMatrix) target, (column, col, from, until) -> {
            for (int r = from; r < until; r++) {
                int cell = groupOfRow[r] * cols + col;
                sums[cell] += weights.get(r) * WeightedMoments.power(column.get(r) - means[cell], order);
            }
        });
        return sums;
    }

    /** The largest of {@code sign} times each cell. A row of weight zero is not there. */
    private double[] greatest(Matrix target, double sign, double[] counts) {
        int cols = target.cols();
        double[] most = new double[(groups + 1) * cols];
        Arrays.fill(most, Double.NEGATIVE_INFINITY);
        if (target instanceof SparseMatrix sparse) {
            forEachEntry(sparse, (cell, value, weight) -> raise(most, cell, sign * value, weight));
            double[] zeros = weightOfZeros(sparse, counts);
            for (int cell = 0; cell < most.length; cell++) {
                raise(most, cell, sign * 0, zeros[cell]);
            }
            return most;
        }
        forEachColumnPiece((DenseMatrix) target, (column, col, from, until) -> {
            for (int r = from; r < until; r++) {
                raise(most, groupOfRow[r] * cols + col, sign * column.get(r), weights.get(r));
            }
        });
        return most;
    }

    private static void raise(double[] most, int cell, double value, double weight) {
        if (!(value < most[cell]) && weight != 0) {
            most[cell] = Math.max(most[cell], value);
        }
    }

    private interface PieceAction {
        void accept(CellRun column, int col, int from, int until);
    }

    /** Goes down each column in turn, a few rows at a time so that they stay in the cache. */
    private static void forEachColumnPiece(DenseMatrix target, PieceAction action) {
        for (int left = target.rows(); left > 0; left -= ROWS_PER_PIECE) {
            int from = target.rows() - left;
            for (int c = 0; c < target.cols(); c++) {
                action.accept(CellRun.ofColumn(target, c), c, from, from + Math.min(left, ROWS_PER_PIECE));
            }
        }
    }

    /** For each cell of the result, the weight of the rows that store nothing for it. */
    private double[] weightOfZeros(SparseMatrix target, double[] counts) {
        int cols = target.cols();
        double[] stored = new double[counts.length * cols];
        forEachEntry(target, (cell, value, weight) -> stored[cell] += weight);
        for (int cell = 0; cell < stored.length; cell++) {
            stored[cell] = counts[cell / cols] - stored[cell];
        }
        return stored;
    }

    private interface EntryAction {
        void accept(int resultCell, double value, double weight);
    }

    private void forEachEntry(SparseMatrix target, EntryAction action) {
        for (int r = 0; r < groupOfRow.length; r++) {
            for (int entry = target.start(r); entry < target.end(r); entry++) {
                action.accept(
                        groupOfRow[r] * target.cols() + target.columns()[entry],
                        target.values()[entry],
                        weights.get(r));
            }
        }
    }
}
