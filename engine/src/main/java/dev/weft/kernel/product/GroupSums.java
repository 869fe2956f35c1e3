package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.LANES;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;

/**
 * Adds up the rows of a matrix with several vectors of weights in one pass. Each sum that is finite has the bits that it
 * would have with its vector alone.
 */
public final class GroupSums {
    /** The weights of so many rows wait side by side in the first cache. */
    private static final int BAND_ROWS = 128;

    private GroupSums() {}

    /** The columns of a matrix that has one for each of so many vectors: whole vector registers. */
    public static int paddedWidth(int members) {
        return ((members - 1) / LANES + 1) * LANES;
    }

    /** Fills a contiguous matrix with a column from each contiguous vector, and then with zeros. */
    static void interleave(DenseMatrix[] vectors, int from, DenseMatrix target) {
        int width = target.cols();
        if (width != vectors.length) {
            target.fill(0);
        }
        for (int top = 0, rows; top < target.rows(); top += rows) {
            rows = Math.min(BAND_ROWS, target.rows() - top);
            for (int member = 0; member != vectors.length; member++) {
                DenseMatrix vector = vectors[member];
                Strided.copyLine(
                        rows,
                        vector.array(),
                        vector.offset() + from + top,
                        1,
                        target.array(),
                        top * width + member,
                        width);
            }
        }
    }

    /**
     * @param weights contiguous, with a cell for each row
     * @param sums contiguous, with a column for each vector and {@linkplain #paddedWidth some to spare}
     */
    public static void add(Matrix matrix, DenseMatrix[] weights, DenseMatrix sums, Workspace workspace) {
        int parts = matrix instanceof SparseMatrix sparse
                ? SparseDenseProduct.parts(sparse, 1)
                : DenseProduct.parts(1, matrix.cols(), matrix.rows());
        if (parts == 1) {
            addRows(matrix, 0, matrix.rows(), weights, Strided.of(sums), workspace);
        } else {
            PartialProducts.add(
                    matrix.rows(),
                    parts,
                    Strided.of(sums),
                    workspace,
                    (first, count, sum, own) -> addRows(matrix, first, count, weights, sum, own));
        }
    }

    private static void addRows(
            Matrix matrix, int first, int count, DenseMatrix[] weights, Strided sum, Workspace workspace) {
        double[] buffer = workspace.take(BAND_ROWS * sum.cols());
        for (int top = first, rows; top < first + count; top += rows) {
            workspace.poll();
            rows = Math.min(BAND_ROWS, first + count - top);
            DenseMatrix band = new DenseMatrix(rows, sum.cols(), buffer, 0, sum.cols());
            interleave(weights, top, band);
            if (matrix instanceof SparseMatrix sparse) {
                for (int row = 0; row != rows; row++) {
                    SparseDenseProduct.spreadRow(
                            sparse, sparse.start(top + row), sparse.end(top + row), band, row, sum);
                }
            } else {
                Strided turned =
                        Strided.of((DenseMatrix) matrix).rowRange(top, rows).transposed();
                TiledProduct.run(turned, Strided.of(band), sum, ProductMode.ADD, TiledProduct.Extent.WHOLE, workspace);
            }
        }
        workspace.recycle(buffer);
    }

    /** Takes the sums apart, and recycles them. */
    public static DenseMatrix[] split(DenseMatrix sums, int members, Workspace workspace) {
        DenseMatrix[] columns = new DenseMatrix[members];
        for (int member = 0; member != members; member++) {
            columns[member] = workspace.takeMatrix(sums.rows(), 1);
        }
        for (int top = 0, rows; top < sums.rows(); top += rows) {
            rows = Math.min(BAND_ROWS, sums.rows() - top);
            for (int member = 0; member != members; member++) {
                Strided.copyLine(
                        rows, sums.array(), top * sums.cols() + member, sums.cols(), columns[member].array(), top, 1);
            }
        }
        workspace.recycle(sums);
        return columns;
    }
}
