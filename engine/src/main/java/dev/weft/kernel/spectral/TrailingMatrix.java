package dev.weft.kernel.spectral;

import static dev.weft.kernel.spectral.Submatrices.block;
import static dev.weft.kernel.spectral.Submatrices.ends;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.ProductMode;

/**
 * The bottom right corner of a square, which a reduction has yet to reach. The lengths of the vectors in a call tell
 * how much is left. Updates of rank one wait until there are enough of them for a fast product.
 */
final class TrailingMatrix {
    enum Form {
        GENERAL,
        /** Only the cells that {@link SymmetricProduct} reads are kept up to date. */
        SYMMETRIC
    }

    private static final int MOST_PENDING = 32;

    /** Whole blocks of a symmetric product, and whole tiles of a dense one. */
    private static final int BAND_ROWS = 12 * SymmetricProduct.BLOCK;

    private final Form form;
    private final DenseMatrix cells;
    private final Workspace workspace;

    /** The true matrix is {@code cells + lefts' rights}, over the pending rows of those. */
    private final DenseMatrix lefts;

    private final DenseMatrix rights;
    private int pending;

    TrailingMatrix(Form form, DenseMatrix cells, Workspace workspace) {
        this.form = form;
        this.cells = cells;
        this.workspace = workspace;
        this.lefts = DenseMatrix.allocate(MOST_PENDING, cells.rows());
        this.rights = DenseMatrix.allocate(MOST_PENDING, cells.rows());
    }

    void readRow(int row, DenseMatrix into) {
        into.assign(0, 0, ends(cells, row, 1, into.cols()));
        addPendingLine(lefts, row, rights, into);
    }

    void readColumn(int col, DenseMatrix into) {
        Strided.of(block(cells, cells.rows() - into.cols(), col, into.cols(), 1))
                .transposed()
                .copyTo(Strided.of(into));
        addPendingLine(rights, col, lefts, into);
    }

    private void addPendingLine(DenseMatrix weights, int line, DenseMatrix terms, DenseMatrix sum) {
        if (pending > 0) {
            DenseMatrix column = block(weights, 0, line, pending, 1);
            add(ProductForm.LEFT_TRANSPOSED, column, ends(terms, 0, pending, sum.cols()), sum);
        }
    }

    /** {@code A x}, for a square corner. */
    DenseMatrix times(DenseMatrix x) {
        DenseMatrix corner = corner(x.cols(), x.cols());
        DenseMatrix product = form == Form.SYMMETRIC
                ? SymmetricProduct.of(corner, x, workspace)
                : DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, x, corner, workspace);
        addPendingProduct(x, rights, lefts, product);
        return product;
    }

    /** The last {@code cols} cells of {@code x' A}. */
    DenseMatrix transposedTimes(DenseMatrix x, int cols) {
        DenseMatrix product = DenseProduct.of(ProductForm.PLAIN, x, corner(x.cols(), cols), workspace);
        addPendingProduct(x, lefts, rights, product);
        return product;
    }

    private void addPendingProduct(DenseMatrix x, DenseMatrix inner, DenseMatrix outer, DenseMatrix sum) {
        if (pending > 0) {
            DenseMatrix dots =
                    DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, x, ends(inner, 0, pending, x.cols()), workspace);
            add(ProductForm.PLAIN, dots, ends(outer, 0, pending, sum.cols()), sum);
        }
    }

    /** Adds {@code left right'}. Updates come in pairs, of which the second is square. */
    void update(DenseMatrix left, DenseMatrix right) {
        workspace.poll();
        lefts.assign(pending, lefts.cols() - left.cols(), left);
        rights.assign(pending, rights.cols() - right.cols(), right);
        if (++pending == MOST_PENDING) {
            settle(left.cols());
            pending = 0;
        }
    }

    private void settle(int side) {
        int band = form == Form.SYMMETRIC ? BAND_ROWS : side;
        workspace.forEachChunk((side - 1) / band + 1, (chunk, own) -> {
            int below = ((side - 1) / band - chunk) * band;
            int cols = Math.min(side, below + band);
            int first = cells.rows() - cols;
            DenseProduct.run(
                    ProductForm.LEFT_TRANSPOSED,
                    block(lefts, 0, first, pending, cols - below),
                    ends(rights, 0, pending, cols),
                    block(cells, first, first, cols - below, cols),
                    ProductMode.ADD,
                    own);
        });
    }

    private DenseMatrix corner(int rows, int cols) {
        return ends(cells, cells.rows() - rows, rows, cols);
    }

    private void add(ProductForm product, DenseMatrix left, DenseMatrix right, DenseMatrix sum) {
        DenseProduct.run(product, left, right, sum, ProductMode.ADD, workspace);
    }
}
