package dev.weft.kernel.cellwise;

import dev.weft.data.Scalar;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds and replaces cells that equal a pattern. NaN equals NaN here. */
public final class Matching {
    private Matching() {}

    public static boolean matches(double cell, double pattern) {
        return cell == pattern || (Double.isNaN(pattern) && Double.isNaN(cell));
    }

    public static Matrix replace(Matrix target, double pattern, double replacement, Workspace workspace) {
        // Scripts replace NaN as a precaution, and looking is cheaper than copying.
        if ((Double.isNaN(pattern) || target instanceof SparseMatrix) && !containsCell(target, pattern, workspace)) {
            return target;
        }
        if (target instanceof SparseMatrix sparse && (pattern != 0 || Double.doubleToRawLongBits(replacement) == 0)) {
            return replaceEntries(sparse, pattern, replacement);
        }
        if (target instanceof SparseMatrix sparse) {
            Matrix stored = replace(sparse.storedCells(), pattern, replacement, workspace);
            return SparseCells.spread(sparse, (DenseMatrix) stored, replacement, workspace);
        }
        CellRun cells = CellRun.of(target);
        DenseMatrix result = workspace.takeMatrix(target.rows(), target.cols());
        Stretches.forEach(
                cells.length(),
                1,
                workspace,
                (from, until) -> replace(cells, from, until, pattern, replacement, result.array()));
        return result;
    }

    private static void replace(CellRun cells, int from, int until, double pattern, double replacement, double[] into) {
        boolean seeksNaN = Double.isNaN(pattern);
        long newBits = Double.doubleToRawLongBits(replacement);
        for (int i = from; i < until; i++) {
            // The JIT chooses between longs without a branch, but not between doubles.
            double cell = cells.get(i);
            long bits = Double.doubleToRawLongBits(cell);
            into[i] = Double.longBitsToDouble(
                    seeksNaN ? (Double.isNaN(cell) ? newBits : bits) : (cell == pattern ? newBits : bits));
        }
    }

    private static Matrix replaceEntries(SparseMatrix target, double pattern, double replacement) {
        SparseMatrix.Builder result = new SparseMatrix.Builder(target.rows(), target.cols(), target.entries());
        for (int r = 0; r < target.rows(); r++) {
            for (int entry = target.start(r); entry < target.end(r); entry++) {
                double cell = target.values()[entry];
                result.add(r, target.columns()[entry], matches(cell, pattern) ? replacement : cell);
            }
        }
        return result.build();
    }

    public static boolean containsCell(Matrix target, double pattern, Workspace workspace) {
        if (target instanceof SparseMatrix sparse) {
            return (pattern == 0 && sparse.entries() < sparse.cells())
                    || contains(sparse.storedCells(), pattern, workspace);
        }
        return contains((DenseMatrix) target, pattern, workspace);
    }

    private static boolean contains(DenseMatrix target, double pattern, Workspace workspace) {
        if (Double.isNaN(pattern)) {
            // NaN spreads through a maximum, whose kernel is vectorised.
            Aggregation greatest = new Aggregation(Aggregation.Statistic.MAX, Aggregation.Axis.ALL);
            return Double.isNaN(((Scalar) Aggregates.of(greatest, target, workspace)).asDouble());
        }
        DenseMatrix flat = target.contiguous();
        AtomicBoolean found = new AtomicBoolean();
        Stretches.forEach((int) flat.cells(), 1, workspace, (from, until) -> {
            if (!found.get() && has(flat.array(), flat.offset() + from, flat.offset() + until, pattern)) {
                found.set(true);
            }
        });
        return found.get();
    }

    private static boolean has(double[] cells, int from, int until, double pattern) {
        for (int i = from; i < until; i++) {
            if (cells[i] == pattern) {
                return true;
            }
        }
        return false;
    }

    /** The pattern is a row as wide as the target. */
    public static boolean containsRow(Matrix target, Matrix pattern) {
        CellRun wanted = CellRun.of(pattern);
        long nonZeros = pattern.countNonZeros();
        for (int r = 0; r < target.rows(); r++) {
            if (target instanceof SparseMatrix sparse
                    ? entriesMatch(sparse, r, wanted, nonZeros)
                    : cellsMatch(target, r, wanted)) {
                return true;
            }
        }
        return false;
    }

    private static boolean cellsMatch(Matrix target, int row, CellRun wanted) {
        for (int c = 0; c < wanted.length(); c++) {
            if (!matches(target.get(row, c), wanted.get(c))) {
                return false;
            }
        }
        return true;
    }

    private static boolean entriesMatch(SparseMatrix target, int row, CellRun wanted, long wantedNonZeros) {
        long nonZeros = 0;
        for (int entry = target.start(row); entry < target.end(row); entry++) {
            if (!matches(target.values()[entry], wanted.get(target.columns()[entry]))) {
                return false;
            }
            nonZeros += target.values()[entry] != 0 ? 1 : 0;
        }
        return nonZeros == wantedNonZeros;
    }
}
