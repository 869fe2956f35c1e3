package dev.weft.kernel.product;

import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.MatrixMatrixMult_DDRM;
import org.ejml.dense.row.mult.MatrixVectorMult_DDRM;

/**
 * Dense products on one thread from EJML, for a JVM without the Vector API or a fused multiply-add.
 * EJML takes no views, so it gets copies of
 * blocks. Only the inner dimension decides the order of a cell's terms, so cutting rows or columns changes no bit.
 */
public final class LibraryProduct {
    /** One of EJML's ways to add {@code a} times {@code b} to {@code c}. */
    private interface Routine {
        void add(DMatrixRMaj a, DMatrixRMaj b, DMatrixRMaj c);
    }

    private static final int BLOCK_ROWS = 128;
    private static final int BLOCK_DEPTH = 128;
    private static final int BLOCK_COLS = 256;

    /** EJML's inner loop runs along the rows of the result, so shorter rows than this are turned into columns. */
    private static final int LEAST_COLS = 16;

    private LibraryProduct() {}

    static void add(Strided a, Strided b, Strided c, Workspace workspace) {
        if (c.cols() < Math.min(LEAST_COLS, c.rows())) {
            add(b.transposed(), a.transposed(), c.transposed(), workspace);
        } else {
            inBlocks(MatrixMatrixMult_DDRM::multAdd_reorder, a, b, c, workspace);
        }
    }

    /** For a single column {@code x}. */
    static void addDots(Strided a, Strided x, Strided c, Workspace workspace) {
        inBlocks(MatrixVectorMult_DDRM::multAdd, a, x, c, workspace);
    }

    private static void inBlocks(Routine routine, Strided a, Strided b, Strided c, Workspace workspace) {
        for (int row = 0, rows; row < c.rows(); row += rows) {
            rows = Math.min(BLOCK_ROWS, c.rows() - row);
            for (int col = 0, cols; col < c.cols(); col += cols) {
                cols = Math.min(BLOCK_COLS, c.cols() - col);
                Strided block = c.rowRange(row, rows).colRange(col, cols);
                addBlock(routine, a.rowRange(row, rows), b.colRange(col, cols), block, workspace);
            }
        }
    }

    private static void addBlock(Routine routine, Strided a, Strided b, Strided c, Workspace workspace) {
        DMatrixRMaj sums = copyOf(c, workspace);
        for (int k = 0, depth; k < a.cols(); k += depth) {
            workspace.poll();
            depth = Math.min(BLOCK_DEPTH, a.cols() - k);
            DMatrixRMaj left = copyOf(a.colRange(k, depth), workspace);
            DMatrixRMaj right = copyOf(b.rowRange(k, depth), workspace);
            routine.add(left, right, sums);
            workspace.recycle(left.data);
            workspace.recycle(right.data);
        }
        Strided.over(c.rows(), c.cols(), sums.data).copyTo(c);
        workspace.recycle(sums.data);
    }

    public static DMatrixRMaj copyOf(Strided block, Workspace workspace) {
        double[] cells = workspace.take(block.rows() * block.cols());
        block.copyTo(Strided.over(block.rows(), block.cols(), cells));
        return DMatrixRMaj.wrap(block.rows(), block.cols(), cells);
    }
}
