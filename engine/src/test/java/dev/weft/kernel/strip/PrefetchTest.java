package dev.weft.kernel.strip;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.ProductOperands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.ThreadBudget;
import org.junit.jupiter.api.Test;

/** Inputs that are large enough to be read ahead give what their pieces give, up to the end of their arrays. */
class PrefetchTest {
    private static final int COLS = 20;
    private static final int ROWS = Threshold.PREFETCH.usualSize() / COLS + 7;
    private static final Region LAST_ROWS = new Region(ROWS - 50, 0, 50, COLS);

    private final ProductOperands operands = new ProductOperands(9);
    private final Workspace workspace = new Workspace(new ThreadBudget(1));
    private final DenseMatrix large = operands.fractions(ROWS, COLS, 1);

    @Test
    void inAProduct() {
        DenseMatrix right = operands.fractions(COLS, 16, 1);

        Matrix product = Products.multiply(ProductForm.PLAIN, large, right, workspace);

        ProductOperands.assertSameBits(
                product.slice(new Region(LAST_ROWS.row(), 0, LAST_ROWS.rows(), 16)),
                Products.multiply(ProductForm.PLAIN, large.slice(LAST_ROWS).copy(), right, workspace));
    }

    @Test
    void inAChain() {
        DenseMatrix other = operands.fractions(ROWS, COLS, 1);

        Matrix sum = (Matrix) Cells.binary(BinaryOp.ADD, large, other, workspace);

        ProductOperands.assertSameBits(sum.slice(LAST_ROWS), (Matrix)
                Cells.binary(BinaryOp.ADD, large.slice(LAST_ROWS), other.slice(LAST_ROWS), workspace));
    }
}
