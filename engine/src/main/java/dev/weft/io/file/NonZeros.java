package dev.weft.io.file;

import dev.weft.data.Region;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Workspace;
import java.util.concurrent.atomic.AtomicLong;

/** Visits the non-zero cells of a dense or sparse matrix in row order. */
public final class NonZeros {
    public interface Visitor {
        void visit(int row, int col, double value);
    }

    private static final int CELLS_PER_CHUNK = 1 << 20;

    private NonZeros() {}

    public static long count(Matrix matrix, Workspace workspace) {
        if (matrix instanceof SparseMatrix || matrix.cells() <= CELLS_PER_CHUNK) {
            return matrix.countNonZeros();
        }
        int height = Math.max(1, CELLS_PER_CHUNK / matrix.cols());
        AtomicLong count = new AtomicLong();
        workspace.forEachChunk((matrix.rows() - 1) / height + 1, (chunk, unused) -> {
            int top = chunk * height;
            count.addAndGet(matrix.slice(new Region(top, 0, Math.min(height, matrix.rows() - top), matrix.cols()))
                    .countNonZeros());
        });
        return count.get();
    }

    public static void forEach(Matrix matrix, Region region, Visitor visitor) {
        forEachStored(matrix, region, (row, col, value) -> {
            if (value != 0) {
                visitor.visit(row, col, value);
            }
        });
    }

    /** Visits -0.0 too. */
    public static void forEachStored(Matrix matrix, Region region, Visitor visitor) {
        if (matrix instanceof ExternalMatrix) {
            forEachStored(
                    matrix.slice(region),
                    region.relativeTo(region),
                    (row, col, value) -> visitor.visit(region.row() + row, region.col() + col, value));
            return;
        }
        int right = region.col() + region.cols();
        for (int r = region.row(); r < region.row() + region.rows(); r++) {
            if (matrix instanceof SparseMatrix sparse) {
                for (int entry = sparse.seek(r, region.col());
                        entry < sparse.end(r) && sparse.columns()[entry] < right;
                        entry++) {
                    visitor.visit(r, sparse.columns()[entry], sparse.values()[entry]);
                }
            } else {
                for (int c = region.col(); c < right; c++) {
                    double value = matrix.get(r, c);
                    if (Double.doubleToRawLongBits(value) != 0) {
                        visitor.visit(r, c, value);
                    }
                }
            }
        }
    }
}
