package dev.weft.kernel.statistics;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Overflow;
import dev.weft.kernel.strip.Sums;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Statistics of rows by group. Weights, if there are any, say how often each row repeats; with 0 it is not there. */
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
        Matrix result = unscaled(target, statistic, order, workspace);
        int degree = switch (statistic) {
            case MEAN -> 1;
            case VARIANCE -> 2;
            case CENTRAL_MOMENT -> order;
            default -> 0;
        };
        return degree == 0 || Overflow.isFinite(result)
                ? result
                : (Matrix) Overflow.repair(
                        result,
                        degree,
                        target,
                        small -> unscaled((Matrix) small, statistic, order, workspace),
                        workspace);
    }

    private Matrix unscaled(Matrix target, Statistic statistic, int order, Workspace workspace) {
        int cols = target.cols();
        Matrix.denseLength(groups + 1L, Math.max(1, cols));
        Sums sizes = statistic == Statistic.SUM ? new Sums(0) : counts();
        double[] counts = sizes.toArray();
        double[] cells = switch (statistic) {
            case SUM -> sums(target).toArray();
            case COUNT -> spread(counts, cols);
            case MEAN -> means(sums(target), sizes, cols);
            case VARIANCE -> divide(deviations(target, sizes, 2), counts, 1, cols);
            case CENTRAL_MOMENT -> divide(deviations(target, sizes, order), counts, 0, cols);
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

    private Sums counts() {
        Sums counts = new Sums(groups + 1);
        addColumn(CellRun.repeating(1, groupOfRow.length), counts);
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

    private Sums sums(Matrix target) {
        int cols = target.cols();
        Sums sums = new Sums((groups + 1) * cols);
        if (target instanceof SparseMatrix sparse) {
            forEachEntry(sparse, (cell, value, weight) -> sums.addWeighted(cell, weight, value));
            return sums;
        }
        if (cols == 1) {
            addColumn(CellRun.of(target), sums);
            return sums;
        }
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
        return sums;
    }

    private void addColumn(CellRun column, Sums sums) {
        for (int r = 0; r < groupOfRow.length; r++) {
            sums.addWeighted(groupOfRow[r], weights.get(r), column.get(r));
        }
    }

    private static void addRow(double[] cells, int first, double weight, Sums sums, int at, int cols) {
        if (weight == 1) {
            sums.addEach(at, cells, first, cols);
            return;
        }
        for (int c = 0; c < cols; c++) {
            sums.addWeighted(at + c, weight, cells[first + c]);
        }
    }

    private double[] means(Sums totals, Sums sizes, int cols) {
        double[] means = new double[(groups + 1) * cols];
        Arrays.setAll(means, cell -> totals.mean(cell, sizes, cell / cols));
        return means;
    }

    /** Sums of powers of the distances from the group's mean, which is in two parts so that its rounding does not show. */
    private double[] deviations(Matrix target, Sums sizes, int order) {
        int cols = target.cols();
        Sums totals = sums(target);
        double[] means = means(totals, sizes, cols);
        double[] lost = new double[means.length];
        Arrays.setAll(lost, cell -> totals.lostByMean(cell, means[cell], sizes, cell / cols));

        Sums sums = new Sums(means.length);
        EntryAction addPower = (cell, value, weight) ->
                sums.addWeighted(cell, weight, WeightedMoments.power((value - means[cell]) - lost[cell], order));
        forEachCell(target, sizes.toArray(), addPower);
        return sums.toArray();
    }

    /** The largest of {@code sign} times each cell. */
    private double[] greatest(Matrix target, double sign, double[] counts) {
        double[] most = new double[(groups + 1) * target.cols()];
        Arrays.fill(most, Double.NEGATIVE_INFINITY);
        forEachCell(target, counts, (cell, value, weight) -> raise(most, cell, sign * value, weight));
        return most;
    }

    private static void raise(double[] most, int cell, double value, double weight) {
        if (!(value < most[cell]) && weight != 0) {
            most[cell] = Math.max(most[cell], value);
        }
    }

    /** In the order of the rows. The zeros of a sparse matrix come last, as one for each cell of the result. */
    private void forEachCell(Matrix target, double[] counts, EntryAction action) {
        int cols = target.cols();
        if (!(target instanceof SparseMatrix sparse)) {
            DenseMatrix dense = (DenseMatrix) target;
            for (int r = 0; r < groupOfRow.length; r++) {
                for (int c = 0; c != cols; c++) {
                    action.accept(groupOfRow[r] * cols + c, dense.get(r, c), weights.get(r));
                }
            }
            return;
        }
        forEachEntry(sparse, action);
        Sums stored = new Sums(counts.length * cols);
        forEachEntry(sparse, (cell, value, weight) -> stored.add(cell, weight));
        for (int cell = 0; cell < counts.length * cols; cell++) {
            action.accept(cell, 0, counts[cell / cols] - stored.get(cell));
        }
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
