package dev.weft.kernel.statistics;

import dev.weft.data.Scalar;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** What {@code table(seq(1, n), labels)} gives: a single 1 in each row. */
final class Indicators {
    private Indicators() {}

    /** Null unless the row labels count up from 1, every label lies within the table, and the table is sparse. */
    static @Nullable Matrix of(CellRun rowLabels, DenseMatrix labels, int statedCols, Workspace workspace) {
        int rows = rowLabels.length();
        if (rows == 0 || rowLabels.get(0) != 1 || rowLabels.get(rows - 1) != rows) {
            return null;
        }
        int cols = statedCols == Tables.FITTED ? largest(labels, workspace) : statedCols;
        if (cols < 1 || cols > Matrix.MAX_STORED || !Matrix.prefersSparse(rows, cols, rows)) {
            return null;
        }
        MemoryGuard.charge(17L * rows);
        CellRun colLabels = CellRun.of(labels);
        int[] pointers = new int[rows + 1];
        int[] columns = new int[rows];
        double[] ones = new double[rows];
        AtomicBoolean fits = new AtomicBoolean(true);
        Stretches.forEach(rows, 2, workspace, (from, until) -> {
            Arrays.fill(ones, from, until, 1);
            if (!countsUp(rowLabels, from, until, pointers) || !place(colLabels, from, until, cols, columns)) {
                fits.set(false);
            }
        });
        return fits.get() ? SparseMatrix.ofOnes(rows, cols, pointers, columns, ones) : null;
    }

    /** 0 if one is NaN. */
    private static int largest(DenseMatrix labels, Workspace workspace) {
        Aggregation most = new Aggregation(Aggregation.Statistic.MAX, Aggregation.Axis.ALL);
        return (int) ((Scalar) Aggregates.of(most, labels, workspace)).asDouble();
    }

    private static boolean countsUp(CellRun labels, int from, int until, int[] pointers) {
        for (int r = from; r < until; r++) {
            if (labels.get(r) != r + 1) {
                return false;
            }
            pointers[r + 1] = r + 1;
        }
        return true;
    }

    private static boolean place(CellRun labels, int from, int until, int cols, int[] columns) {
        for (int r = from; r < until; r++) {
            int label = (int) labels.get(r);
            if (label < 1 || label > cols) {
                return false;
            }
            columns[r] = label - 1;
        }
        return true;
    }
}
