package dev.weft.kernel.product;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.runtime.Threshold;

/** Picks the loops for a dense product by its form and shape, and shares it among threads. */
public final class DenseProduct {
    private enum Method {
        /** The result is a column, and the left operand is read along its rows. */
        DOTS,
        /** The result is a row, and the right operand is read along its rows. */
        WEIGHTED_ROWS,
        TILES,
        /** Tiles on and above the diagonal only. */
        UPPER_TILES
    }

    /** Multiplications in tiles that take as long as reading a cell. */
    private static final int TERMS_PER_WORK = 8;

    /** Bands start at whole tiles, on any machine. */
    private static final int BAND_UNIT = 48;

    private static final int MIRRORED_ROWS = 16;

    private final Method method;
    private final Strided a;
    private final Strided b;

    private DenseProduct(Method method, Strided a, Strided b) {
        this.method = method;
        this.a = a;
        this.b = b;
    }

    /** For operands that fit, none of them empty. The result is contiguous if it is a vector or the product is deep. */
    public static void run(
            ProductForm form,
            DenseMatrix left,
            DenseMatrix right,
            DenseMatrix result,
            ProductMode mode,
            Workspace workspace) {
        Strided a = form == ProductForm.LEFT_TRANSPOSED ? Strided.of(left).transposed() : Strided.of(left);
        Strided b = form == ProductForm.RIGHT_TRANSPOSED ? Strided.of(right).transposed() : Strided.of(right);
        Strided c = Strided.of(result);
        if (c.rows() == 1 || c.cols() == 1) {
            runWithVector(form, a, b, c, mode, workspace);
        } else if (left == right
                && form != ProductForm.PLAIN
                && mode == ProductMode.OVERWRITE
                && c.rows() > MIRRORED_ROWS) {
            new DenseProduct(Method.UPPER_TILES, a, b).runInto(c, mode, workspace);
            mirror(c, workspace);
        } else {
            new DenseProduct(Method.TILES, a, b).runInto(c, mode, workspace);
        }
    }

    /** Takes the product or its transpose, whichever reads the matrix along its rows. */
    private static void runWithVector(
            ProductForm form, Strided a, Strided b, Strided c, ProductMode mode, Workspace workspace) {
        int length = c.rows() * c.cols();
        boolean dots =
                length == 1 || form == ProductForm.RIGHT_TRANSPOSED || (form == ProductForm.PLAIN && c.cols() == 1);
        Method method = dots ? Method.DOTS : Method.WEIGHTED_ROWS;
        Strided vector = dots
                ? new Strided(length, 1, c.array(), c.offset(), 1, 1)
                : new Strided(1, length, c.array(), c.offset(), length, 1);
        DenseProduct product = vector.rows() == c.rows()
                ? new DenseProduct(method, a, b)
                : new DenseProduct(method, b.transposed(), a.transposed());
        product.runInto(vector, mode, workspace);
    }

    private static long work(int rows, int cols, int depth) {
        long cells = (long) rows * cols;
        return cells * depth / TERMS_PER_WORK + (long) depth * ((long) rows + cols) + cells;
    }

    /** Into how many {@link PartialProducts} it cuts a product with a result of this shape. */
    static int parts(int rows, int cols, int depth) {
        return PartialProducts.count(depth, work(rows, cols, depth), (long) rows * cols);
    }

    /** Enough dot products are shared by rows, which keeps each row in one piece. */
    static int partsOfDots(int rows, int depth) {
        return rows >= BAND_UNIT ? 1 : parts(rows, 1, depth);
    }

    private void runInto(Strided c, ProductMode mode, Workspace workspace) {
        int depth = a.cols();
        long work = work(c.rows(), c.cols(), depth);
        int parts = method == Method.DOTS ? partsOfDots(c.rows(), depth) : parts(c.rows(), c.cols(), depth);
        if (parts > 1) {
            if (mode == ProductMode.OVERWRITE) {
                c.clear();
            }
            PartialProducts.add(
                    depth,
                    parts,
                    c,
                    workspace,
                    (first, count, sum, own) ->
                            runSerially(a.colRange(first, count), b.rowRange(first, count), sum, ProductMode.ADD, own));
        } else if (!Bands.repay(work, workspace)) {
            runSerially(a, b, c, mode, workspace);
        } else if (hasBlocksForAll(c, workspace)) {
            forEachBandOfColumns(TiledProduct.LEAST_BLOCK_COLS, c, mode, work, workspace);
        } else if (c.rows() >= c.cols()) {
            Bands.forEach(c.rows(), BAND_UNIT, work, workspace, (first, count, own) -> {
                int skipped = method == Method.UPPER_TILES ? first : 0;
                int cols = c.cols() - skipped;
                runSerially(
                        a.rowRange(first, count),
                        b.colRange(skipped, cols),
                        c.rowRange(first, count).colRange(skipped, cols),
                        mode,
                        own);
            });
        } else {
            forEachBandOfColumns(BAND_UNIT, c, mode, work, workspace);
        }
    }

    /** Each band of rows would lay out all of {@code b} again, where a band of columns lays out only its own blocks. */
    private boolean hasBlocksForAll(Strided c, Workspace workspace) {
        return method == Method.TILES
                && a.colStep() == 1
                && c.cols() / TiledProduct.LEAST_BLOCK_COLS
                        >= 3L * workspace.budget().size();
    }

    private void forEachBandOfColumns(int unit, Strided c, ProductMode mode, long work, Workspace workspace) {
        Bands.forEachOfColumns(
                c.cols(),
                unit,
                work,
                workspace,
                (first, count, own) -> runSerially(a, b.colRange(first, count), c.colRange(first, count), mode, own));
    }

    private void runSerially(Strided left, Strided right, Strided c, ProductMode mode, Workspace workspace) {
        boolean vectors = VectorSupport.servesProducts();
        boolean tiles = method == Method.TILES || method == Method.UPPER_TILES;
        if (vectors && tiles && Threshold.VECTOR_PRODUCT.isReachedBy((long) c.rows() * c.cols() * left.cols())) {
            TiledProduct.Extent extent =
                    method == Method.UPPER_TILES ? TiledProduct.Extent.UPPER_TRIANGLE : TiledProduct.Extent.WHOLE;
            TiledProduct.run(left, right, c, mode, extent, workspace);
            return;
        }
        if (mode == ProductMode.OVERWRITE) {
            c.clear();
        }
        if (!vectors) {
            if (method == Method.DOTS) {
                LibraryProduct.addDots(left, right, c, workspace);
            } else {
                LibraryProduct.add(left, right, c, workspace);
            }
            return;
        }
        switch (method) {
            case DOTS -> VectorProducts.addDots(left, right, c, workspace);
            case WEIGHTED_ROWS -> VectorProducts.addWeightedRows(left, right, c, workspace);
            case TILES, UPPER_TILES -> ScalarProduct.add(left, right, c);
        }
    }

    /** Copies the cells above the diagonal to their places below it. */
    private static void mirror(Strided c, Workspace workspace) {
        for (int first = 0; first < c.rows(); first += MIRRORED_ROWS) {
            workspace.poll();
            int count = Math.min(MIRRORED_ROWS, c.rows() - first);
            c.rowRange(0, first).colRange(first, count).transposed().copyTo(c.rowRange(first, count));
            for (int row = first + 1; row < first + count; row++) {
                for (int col = first; col < row; col++) {
                    c.array()[c.at(row, col)] = c.array()[c.at(col, row)];
                }
            }
        }
    }

    /** For operands that fit, none of them empty. */
    public static DenseMatrix of(ProductForm form, DenseMatrix left, DenseMatrix right, Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(form.rowsOf(left), form.colsOf(right));
        run(form, left, right, result, ProductMode.OVERWRITE, workspace);
        return result;
    }
}
