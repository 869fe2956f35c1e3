package dev.weft.kernel.reorganisation;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Growth;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Threshold;
import java.util.List;
import java.util.function.Supplier;

/** Joins matrices whose other size agrees into one of the given shape. It may share storage with the first. */
public final class Binding {
    /** Dense parts make a sparse result if they have this many cells for each non-zero. Full ones cost a short count. */
    private static final int CELLS_PER_RARE_ENTRY = 64;

    private Binding() {}

    public static Matrix sideBySide(List<Matrix> parts, int rows, int cols, Workspace workspace) {
        long entries = sparseEntries(parts, rows, cols);
        if (entries >= 0) {
            return sparse(parts, rows, cols, workspace, () -> sparseSideBySide(parts, rows, cols, entries));
        }
        DenseMatrix result = storageFor(parts.get(0), rows, cols, workspace);
        int inPlace = result.sharesStorageWith(parts.get(0)) ? 1 : 0;
        int left = inPlace * parts.get(0).cols();
        Stretches.forEach(rows, cols - left, workspace, (from, until) -> {
            int col = left;
            for (int i = inPlace; i < parts.size(); i++) {
                copyRows(parts.get(i), from, until, result, 0, col);
                col += parts.get(i).cols();
            }
        });
        return result;
    }

    public static Matrix stacked(List<Matrix> parts, int rows, int cols, Workspace workspace) {
        long entries = sparseEntries(parts, rows, cols);
        if (entries >= 0) {
            return sparse(parts, rows, cols, workspace, () -> sparseStacked(parts, rows, cols, entries));
        }
        DenseMatrix result = storageFor(parts.get(0), rows, cols, workspace);
        int inPlace = result.sharesStorageWith(parts.get(0)) ? 1 : 0;
        int row = inPlace * parts.get(0).rows();
        for (int i = inPlace; i < parts.size(); i++) {
            Matrix part = parts.get(i);
            int top = row;
            Stretches.forEach(
                    part.rows(), cols, workspace, (from, until) -> copyRows(part, from, until, result, top, 0));
            row += part.rows();
        }
        return result;
    }

    /** If it shares storage with the first part, that part is in its place already. */
    private static DenseMatrix storageFor(Matrix first, int rows, int cols, Workspace workspace) {
        Growth growth = workspace.growth();
        if (!growth.claimsRoom(first, (long) rows * cols) || !(first instanceof DenseMatrix grown)) {
            return growth.gives(workspace.takeMatrix(rows, cols));
        }
        int stride = rows == 1 ? cols : grown.stride();
        if (cols <= stride && (rows - 1L) * stride + cols <= grown.array().length) {
            return growth.gives(new DenseMatrix(rows, cols, grown.array(), 0, stride));
        }
        DenseMatrix roomy = rows > first.rows()
                ? DenseMatrix.allocate(Growth.withRoom(rows, cols), cols)
                : DenseMatrix.allocate(rows, Growth.withRoom(cols, rows));
        return growth.gives(roomy.slice(new Region(0, 0, rows, cols)));
    }

    private static Matrix sparse(List<Matrix> parts, int rows, int cols, Workspace workspace, Supplier<Matrix> copy) {
        Growth growth = workspace.growth();
        return growth.gives(
                growth.claimsRoom(parts.get(0), (long) rows * cols) && parts.get(0) instanceof SparseMatrix grown
                        ? grown.extended(rows, cols, parts.subList(1, parts.size()))
                        : copy.get());
    }

    /** How many entries the result has if it should be sparse, else -1. */
    private static long sparseEntries(List<Matrix> parts, int rows, int cols) {
        boolean anySparse = false;
        for (Matrix part : parts) {
            anySparse |= part instanceof SparseMatrix;
        }
        if (!anySparse && (long) rows * cols <= Matrix.MAX_STORED && !turnsSparse(parts, (long) rows * cols)) {
            return -1;
        }
        long entries = 0;
        for (Matrix part : parts) {
            entries += part instanceof SparseMatrix sparse ? sparse.entries() : part.countNonZeros();
        }
        return Matrix.prefersSparse(rows, cols, entries) ? entries : -1;
    }

    /**
     * Dense parts are counted only by the join that passes a power of two, so a matrix that grows step by step is counted
     * in linear time, and its format still depends on the parts alone.
     */
    private static boolean turnsSparse(List<Matrix> parts, long cells) {
        if (!Threshold.SPARSE_JOIN.isReachedBy(cells)
                || Long.highestOneBit(cells) <= parts.get(0).cells()) {
            return false;
        }
        long allowed = cells / CELLS_PER_RARE_ENTRY;
        for (int i = 0; i < parts.size() && allowed > 0; i++) {
            allowed -= parts.get(i).countStored(allowed);
        }
        return allowed > 0;
    }

    /** Copies some rows of a part whose corner lies at {@code top} and {@code left}. */
    private static void copyRows(Matrix part, int from, int until, DenseMatrix result, int top, int left) {
        int width = part.cols();
        int stride = result.stride();
        int at = (top + from) * stride + left;
        if (part instanceof DenseMatrix dense && width == stride && dense.isContiguous()) {
            System.arraycopy(dense.array(), dense.offset() + from * width, result.array(), at, (until - from) * width);
        } else if (part instanceof DenseMatrix dense && width <= Gathering.NARROW) {
            int first = dense.offset() + from * dense.stride();
            for (int c = 0; c < width; c++) {
                Strided.copyLine(
                        until - from, dense.array(), first + c, dense.stride(), result.array(), at + c, stride);
            }
        } else {
            for (int r = from; r < until; r++) {
                part.readRow(r, 0, width, result.array(), at + (r - from) * stride);
            }
        }
    }

    private static Matrix sparseSideBySide(List<Matrix> parts, int rows, int cols, long entries) {
        SparseMatrix.Builder result = new SparseMatrix.Builder(rows, cols, entries);
        for (int r = 0; r < rows; r++) {
            result.addRow(r, parts, r);
        }
        return result.build();
    }

    private static Matrix sparseStacked(List<Matrix> parts, int rows, int cols, long entries) {
        SparseMatrix.Builder result = new SparseMatrix.Builder(rows, cols, entries);
        int row = 0;
        for (Matrix part : parts) {
            result.addRows(row, part.toSparse());
            row += part.rows();
        }
        return result.build();
    }
}
