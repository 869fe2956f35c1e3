package dev.weft.kernel.statistics;

import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.ordering.EntrySort;
import dev.weft.kernel.reorganisation.Fills;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.kernel.strip.Sums;
import dev.weft.runtime.ScriptError;

/** Contingency tables. Each cell adds its weights in the order of the pairs, whatever the format of the result. */
public final class Tables {
    /** For a size that the largest label decides. */
    public static final int FITTED = -1;

    private final CellRun rowLabels;
    private final CellRun colLabels;
    private final CellRun weights;
    private int rows;
    private int cols;

    private Tables(CellRun rowLabels, CellRun colLabels, CellRun weights) {
        this.rowLabels = rowLabels;
        this.colLabels = colLabels;
        this.weights = weights;
    }

    /** Each of the three values is a number or a matrix of {@code pairs} cells. */
    public static Matrix of(
            Value rowLabels, Value colLabels, Value weights, long pairs, int rows, int cols, Workspace workspace) {
        refuseZeros(rowLabels);
        refuseZeros(colLabels);
        int length = Matrix.denseLength(pairs, 1);
        Matrix indicators = weights instanceof Scalar weight
                        && weight.asDouble() == 1
                        && rowLabels instanceof DenseMatrix
                        && colLabels instanceof DenseMatrix labels
                        && (rows == FITTED || rows == length)
                ? Indicators.of(runOf(rowLabels, length), labels, cols, workspace)
                : null;
        if (indicators != null) {
            return indicators;
        }
        Tables table = new Tables(runOf(rowLabels, length), runOf(colLabels, length), runOf(weights, length));
        table.rows = rows;
        table.cols = cols;
        if (rows == FITTED || cols == FITTED) {
            table.fit();
        }
        return Matrix.prefersSparse(table.rows, table.cols, pairs) ? table.sparse(workspace) : table.dense(workspace);
    }

    private static void refuseZeros(Value labels) {
        if (labels instanceof SparseMatrix sparse && sparse.entries() < sparse.cells()) {
            throw badLabel(0);
        }
    }

    private static CellRun runOf(Value value, int length) {
        return value instanceof Matrix matrix
                ? CellRun.of(matrix)
                : CellRun.repeating(((Scalar) value).asDouble(), length);
    }

    private void fit() {
        double mostRow = 0;
        double mostCol = 0;
        for (int i = 0; i < rowLabels.length(); i++) {
            double row = rowLabels.get(i);
            double col = colLabels.get(i);
            if (row > mostRow && !Double.isNaN(col)) {
                mostRow = row;
            }
            if (col > mostCol && !Double.isNaN(row)) {
                mostCol = col;
            }
        }
        rows = rows == FITTED ? sizeFor(mostRow) : rows;
        cols = cols == FITTED ? sizeFor(mostCol) : cols;
    }

    private static int sizeFor(double label) {
        if (label > Matrix.MAX_STORED) {
            throw new ScriptError(
                    "the label " + label + " is past the limit of " + Matrix.MAX_STORED + " for a side of a table",
                    "number the categories from 1, or give the table's size so that larger labels are dropped");
        }
        return (int) label;
    }

    /** Whether a pair falls within the table. NaN truncates to 0, so one test finds all that need a closer look. */
    private boolean holds(int pair, int row, int col) {
        if (row < 1 || col < 1) {
            double least = Math.min(rowLabels.get(pair), colLabels.get(pair));
            if (Double.isNaN(least)) {
                return false;
            }
            throw badLabel(least);
        }
        return row <= rows && col <= cols;
    }

    private static ScriptError badLabel(double label) {
        return new ScriptError(
                "table needs labels from 1 up, but got " + label, "shift the labels, as in x - min(x) + 1");
    }

    private Matrix dense(Workspace workspace) {
        if (!countsPairs()) {
            Sums sums = new Sums(Matrix.denseLength(rows, cols));
            Stretches.inOrder(0, rowLabels.length(), workspace, (from, until) -> addWeights(sums, from, until));
            return new DenseMatrix(rows, cols, sums.toArray());
        }
        DenseMatrix result = Fills.dense(rows, cols, 0, workspace);
        Stretches.inOrder(0, rowLabels.length(), workspace, (from, until) -> addPairs(result.array(), from, until));
        return result;
    }

    /** Sums of ones are exact as they are. */
    private boolean countsPairs() {
        return weights.step() == 0 && weights.get(0) == 1;
    }

    private void addPairs(double[] cells, int from, int until) {
        double[] rowCells = rowLabels.array();
        double[] colCells = colLabels.array();
        int rowAt = rowLabels.offset() + from * rowLabels.step();
        int colAt = colLabels.offset() + from * colLabels.step();
        for (int i = from; i < until; i++, rowAt += rowLabels.step(), colAt += colLabels.step()) {
            int row = (int) rowCells[rowAt];
            int col = (int) colCells[colAt];
            if (holds(i, row, col)) {
                cells[(row - 1) * cols + col - 1]++;
            }
        }
    }

    private void addWeights(Sums sums, int from, int until) {
        for (int i = from; i < until; i++) {
            int row = (int) rowLabels.get(i);
            int col = (int) colLabels.get(i);
            if (holds(i, row, col)) {
                sums.add((row - 1) * cols + col - 1, weights.get(i));
            }
        }
    }

    private Matrix sparse(Workspace workspace) {
        EntrySort entries = new EntrySort(rows, cols);
        countByRow(entries);
        entries.allocate();
        Stretches.inOrder(0, rowLabels.length(), workspace, (from, until) -> spreadByRow(entries, from, until));
        return entries.finish((row, col, terms, from, until) -> sum(terms, from, until), workspace);
    }

    private void countByRow(EntrySort entries) {
        for (int i = 0; i < rowLabels.length(); i++) {
            int row = (int) rowLabels.get(i);
            if (holds(i, row, (int) colLabels.get(i))) {
                entries.count(row - 1);
            }
        }
    }

    private void spreadByRow(EntrySort entries, int from, int until) {
        for (int i = from; i < until; i++) {
            int row = (int) rowLabels.get(i);
            int col = (int) colLabels.get(i);
            if (holds(i, row, col)) {
                entries.add(row - 1, col - 1, weights.get(i));
            }
        }
    }

    /** Gives the bits of {@link Sums}. */
    private static double sum(double[] terms, int from, int until) {
        double sum = 0;
        double error = 0;
        for (int i = from; i < until; i++) {
            error += LineStatistics.roundedOff(sum, terms[i], sum + terms[i]);
            sum += terms[i];
        }
        return sum + LineStatistics.usable(error);
    }
}
