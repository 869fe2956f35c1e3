package dev.weft.kernel.algebra;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.LibraryProduct;
import dev.weft.kernel.product.ProductMode;
import dev.weft.kernel.reorganisation.Transposes;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Elimination in a large matrix, in place and a panel of columns at a time. EJML factors each panel, and nearly all the
 * work is then in products, which are faster, use the thread budget and can be cancelled.
 */
final class BlockElimination {

    private static final int PANEL = 48;

    private final DenseMatrix cells;
    private final int side;
    private final Workspace workspace;

    /** A contiguous square, with any right-hand sides beside it. */
    BlockElimination(DenseMatrix cells, Workspace workspace) {
        this.cells = cells;
        this.side = cells.rows();
        this.workspace = workspace;
    }

    /** Leaves L below the diagonal and U on and above it. Returns where each row came from, or null at a zero pivot. */
    int @Nullable [] factorLu() {
        int[] origins = new int[side];
        Arrays.setAll(origins, row -> row);
        for (int first = 0; first < side; first += PANEL) {
            int width = Math.min(PANEL, side - first);
            LUDecompositionAlt_DDRM panel = new LUDecompositionAlt_DDRM();
            panel.decompose(copyOf(block(first, first, side - first, width)));
            for (int i = 0; i < width; i++) {
                if (panel.getLU().unsafe_get(i, i) == 0) {
                    return null;
                }
                swapRows(first + i, first + panel.getIndx()[i], origins);
            }
            cells.assign(first, first, Factorisations.wrap(panel.getLU()));
            int next = first + width;
            DenseMatrix beside = solveBeside(panel.getLower(null), first, width);
            subtract(ProductForm.PLAIN, block(next, first, side - next, width), beside, next, next);
        }
        return origins;
    }

    /** Leaves the transposed factor on and above the diagonal. Returns whether the matrix is positive definite. */
    boolean factorCholesky() {
        for (int first = 0; first < side; first += PANEL) {
            int width = Math.min(PANEL, side - first);
            DMatrixRMaj corner = copyOf(block(first, first, width, width));
            if (!new CholeskyDecompositionInner_DDRM(true).decompose(corner)) {
                return false;
            }
            cells.assign(first, first, Transposes.of(Factorisations.wrap(corner), workspace));
            DenseMatrix beside = solveBeside(corner, first, width);
            subtract(ProductForm.LEFT_TRANSPOSED, beside, beside, first + width, first + width);
        }
        return true;
    }

    /** After {@link #factorLu}: the solutions for the right-hand sides. */
    DenseMatrix substituteBack() {
        int count = cells.cols() - side;
        for (int first = (side - 1) / PANEL * PANEL; first >= 0; first -= PANEL) {
            int width = Math.min(PANEL, side - first);
            DMatrixRMaj solved = copyOf(block(first, side, width, count));
            TriangularSolver_DDRM.solveU(
                    cells.array(), first * cells.cols() + first, cells.cols(), width, solved.data, 0, count, count);
            cells.assign(first, side, Factorisations.wrap(solved));
            subtract(ProductForm.PLAIN, block(0, first, first, width), Factorisations.wrap(solved), 0, side);
        }
        return block(0, side, side, count).copy();
    }

    /** Divides the rows of a panel, right of the panel itself, by its lower triangle. */
    private DenseMatrix solveBeside(DMatrixRMaj lower, int first, int width) {
        int next = first + width;
        DMatrixRMaj beside = copyOf(block(first, next, width, cells.cols() - next));
        TriangularSolver_DDRM.solveL(lower.data, beside.data, width, beside.numCols);
        DenseMatrix solved = Factorisations.wrap(beside);
        cells.assign(first, next, solved);
        return solved;
    }

    /** Takes a product from the block with the given corner. */
    private void subtract(ProductForm form, DenseMatrix left, DenseMatrix right, int row, int col) {
        workspace.poll();
        if (left.cells() == 0 || right.cells() == 0) {
            return;
        }
        DenseMatrix negated = (DenseMatrix) Cells.unary(UnaryOp.NEGATE, right, workspace);
        int rows = form == ProductForm.PLAIN ? left.rows() : left.cols();
        DenseMatrix target = block(row, col, rows, right.cols());
        DenseMatrix sum = target.cols() == 1 ? target.copy() : target;
        DenseProduct.run(form, left, negated, sum, ProductMode.ADD, workspace);
        if (target.cols() == 1) {
            target.assign(0, 0, sum);
        }
    }

    private void swapRows(int one, int other, int[] origins) {
        DenseMatrix kept = block(one, 0, 1, cells.cols()).copy();
        cells.readRow(other, 0, cells.cols(), cells.array(), one * cells.cols());
        cells.assign(other, 0, kept);
        int origin = origins[one];
        origins[one] = origins[other];
        origins[other] = origin;
    }

    private DenseMatrix block(int row, int col, int rows, int cols) {
        return cells.slice(new Region(row, col, rows, cols));
    }

    private DMatrixRMaj copyOf(DenseMatrix block) {
        return LibraryProduct.copyOf(Strided.of(block), workspace);
    }
}
