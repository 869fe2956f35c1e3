package dev.weft.kernel.spectral;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.kernel.product.PartialProducts;
import dev.weft.kernel.strip.LineStatistics;
import java.util.Arrays;

/**
 * A symmetric matrix times a vector. It reads each cell above the diagonal once, for its row and for its column. Below
 * the diagonal it reads only the blocks that lie on it, which are counted from the last row.
 */
final class SymmetricProduct {
    /** The side of a block, and so the running sums of a dot product, whatever the machine's vectors hold. */
    static final int BLOCK = 8;

    /** The cuts decide the rounding, so they follow the size alone. */
    private static final int CELLS_PER_PART = 1 << 19;

    private static final int MOST_PARTS = 16;

    private SymmetricProduct() {}

    /** Copies to below the diagonal all cells that may be read there. */
    static void mirrorBlocks(DenseMatrix a) {
        for (int row = 1; row < a.rows(); row++) {
            for (int col = Math.max(0, row - BLOCK + 1); col < row; col++) {
                a.set(row, col, a.get(col, row));
            }
        }
    }

    /** The vector and the result are rows. */
    static DenseMatrix of(DenseMatrix a, DenseMatrix x, Workspace workspace) {
        int side = a.rows();
        int firstBlock = VectorSupport.servesProducts() ? side % BLOCK : side;
        int parts = (int) Math.max(1, Math.min(MOST_PARTS, a.cells() / CELLS_PER_PART));
        double[][] sums = new double[parts][side];
        workspace.forEachChunk(parts, (part, own) -> {
            double[] factors = x.toArray();
            for (int row = part; row < firstBlock; row += parts) {
                addRow(a, row, factors, sums[part]);
            }
            for (int row = firstBlock + part * BLOCK; row < side; row += parts * BLOCK) {
                addBlockOfRows(a, row, factors, sums[part]);
            }
        });
        for (int part = 1; part < parts; part++) {
            PartialProducts.addCells(side, sums[part], 0, sums[0], 0);
        }
        return new DenseMatrix(1, side, sums[0]);
    }

    private static void addRow(DenseMatrix a, int row, double[] x, double[] y) {
        double[] cells = a.array();
        int at = a.offset() + row * a.stride();
        double weight = x[row];
        double dot = cells[at + row] * weight;
        for (int col = row + 1; col < x.length; col++) {
            dot += cells[at + col] * x[col];
            y[col] += cells[at + col] * weight;
        }
        y[row] += dot;
    }

    /** Clears the rows' own cells of {@code x}, so that the block on the diagonal counts once. */
    private static void addBlockOfRows(DenseMatrix a, int first, double[] x, double[] y) {
        SymmetricLoop.WarmUp.ensure();
        double[] weights = Arrays.copyOfRange(x, first, first + BLOCK);
        Arrays.fill(x, first, first + BLOCK, 0);
        double[] sums = new double[BLOCK * BLOCK];
        for (int row = 0; row < BLOCK; row += SymmetricLoop.ROWS) {
            int at = a.offset() + (first + row) * a.stride();
            for (int lane = 0; lane < BLOCK; lane += SymmetricLoop.LANES) {
                SymmetricLoop.run(
                        a.array(),
                        at,
                        a.stride(),
                        weights,
                        row,
                        x,
                        y,
                        first + lane,
                        x.length + lane,
                        sums,
                        row * BLOCK + lane);
            }
        }
        for (int row = 0; row < BLOCK; row++) {
            y[first + row] += LineStatistics.sumOfLanes(sums, row * BLOCK);
        }
    }
}
