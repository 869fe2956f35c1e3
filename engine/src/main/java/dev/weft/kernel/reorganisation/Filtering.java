package dev.weft.kernel.reorganisation;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.UsedColumns;
import dev.weft.kernel.Workspace;
import org.jspecify.annotations.Nullable;

/** Drops rows or columns, by a vector of marks or for being empty. */
public final class Filtering {
    private Filtering() {}

    /** The rows for which {@code select} is not zero or, without it, those with a cell that is not. Possibly none. */
    public static Matrix rows(Matrix target, @Nullable Matrix select, Workspace workspace) {
        Marks kept = select != null ? Marks.of(select) : occupiedRows(target);
        return kept.count == target.rows() ? target : Gathering.rows(target, kept.positions, kept.count, workspace);
    }

    /** As {@link #rows}, for columns. */
    public static Matrix columns(Matrix target, @Nullable Matrix select, Workspace workspace) {
        if (select == null && target instanceof SparseMatrix sparse && UsedColumns.areFew(sparse)) {
            return UsedColumns.keep(sparse, UsedColumns.of(sparse)).inBestFormat();
        }
        Marks kept = Marks.of(select == null ? markOccupiedColumns(target) : select);
        return kept.count == target.cols() ? target : Gathering.columns(target, kept.positions, kept.count, workspace);
    }

    private static Marks occupiedRows(Matrix target) {
        if (target.cols() == 1) {
            return Marks.of(target);
        }
        int[] positions = new int[target.rows()];
        int count = 0;
        for (int r = 0; r < target.rows(); r++) {
            if (hasNonZero(CellRun.storedInRow(target, r))) {
                positions[count++] = r;
            }
        }
        return new Marks(new Shape(target.rows(), 1), positions, count);
    }

    private static boolean hasNonZero(CellRun cells) {
        for (int i = 0; i < cells.length(); i++) {
            if (cells.get(i) != 0) {
                return true;
            }
        }
        return false;
    }

    private static Matrix markOccupiedColumns(Matrix target) {
        // Sums of magnitudes, which are zero only where every cell is.
        double[] marks = new double[target.cols()];
        for (int r = 0; r < target.rows(); r++) {
            if (target instanceof SparseMatrix sparse) {
                for (int entry = sparse.start(r); entry < sparse.end(r); entry++) {
                    marks[sparse.columns()[entry]] += Math.abs(sparse.values()[entry]);
                }
            } else {
                addMagnitudes((DenseMatrix) target, r, marks);
            }
        }
        return DenseMatrix.column(marks);
    }

    private static void addMagnitudes(DenseMatrix source, int row, double[] sums) {
        double[] cells = source.array();
        int first = source.offset() + row * source.stride();
        for (int c = 0; c < sums.length; c++) {
            sums[c] += Math.abs(cells[first + c]);
        }
    }
}
