package dev.weft.kernel;

import static dev.weft.kernel.ProductLoops.LANES;
import static dev.weft.kernel.ProductLoops.TILE_COLS;
import static dev.weft.kernel.ProductLoops.TILE_ROWS;

/**
 * The general dense product on one thread. A block of {@code b} stays in the second cache, and a few rows of {@code a}
 * in the first, while a row of tiles is computed. Each cell is one FMA chain in the order of the inner dimension, so
 * no block size, packing or orientation changes a bit.
 */
final class TiledProduct {
    private static final int BLOCK_DEPTH = 128;
    private static final int BLOCK_COLS = 512;

    /** With fewer rows than this, laying out {@code b} costs more than it saves. */
    private static final int LEAST_PACKING_ROWS = 96;

    private static final int WIDENED_ROWS = 40 * TILE_ROWS;

    /** With less depth than this, turning the result costs more than a better fit of tiles saves. */
    private static final int LEAST_TURNING_DEPTH = 128;

    private static final int MOST_TURNED_CELLS = 1 << 15;

    private static final double[] ZEROS = new double[TILE_COLS];

    private TiledProduct() {}

    /**
     * Writes or adds {@code a} times {@code b} to {@code c}, whose rows are contiguous.
     *
     * @param diagonal cells with {@code col - row} below this need not be computed
     */
    static void run(Strided a, Strided b, Strided c, ProductMode mode, int diagonal, Workspace workspace) {
        if (fitsBetterTurned(a, c)) {
            Strided turned = Strided.over(c.cols(), c.rows(), workspace.take(c.rows() * c.cols()));
            if (mode == ProductMode.ADD) {
                c.transposed().copyTo(turned);
            }
            runBlocks(b.transposed(), a.transposed(), turned, mode, -turned.rows(), workspace);
            turned.transposed().copyTo(c);
            workspace.recycle(turned.array());
        } else if (c.cols() < LANES) {
            runWidened(a, b, c, mode, workspace);
        } else {
            runBlocks(a, b, c, mode, diagonal, workspace);
        }
    }

    private static boolean fitsBetterTurned(Strided a, Strided c) {
        return a.rowStep() == 1
                && a.cols() >= LEAST_TURNING_DEPTH
                && c.rows() >= LANES
                && c.rows() * c.cols() <= MOST_TURNED_CELLS
                && 8 * tiles(c.cols(), c.rows()) <= 7 * tiles(c.rows(), c.cols());
    }

    private static int tiles(int rows, int cols) {
        return ((rows - 1) / TILE_ROWS + 1) * ((cols - 1) / TILE_COLS + 1);
    }

    /** A result narrower than a vector goes through a buffer with spare columns, whose cells are never read. */
    private static void runWidened(Strided a, Strided b, Strided c, ProductMode mode, Workspace workspace) {
        Strided wide = Strided.over(WIDENED_ROWS, LANES, workspace.take(WIDENED_ROWS * LANES));
        Strided panel = Strided.over(BLOCK_DEPTH, LANES, workspace.take(BLOCK_DEPTH * LANES));
        // Whatever the buffers held could be subnormal, which is slow on some processors.
        wide.clear();
        panel.clear();
        for (int row = 0; row < c.rows(); row += WIDENED_ROWS) {
            int rows = Math.min(WIDENED_ROWS, c.rows() - row);
            Strided sums = wide.rowRange(0, rows);
            if (mode == ProductMode.ADD) {
                c.rowRange(row, rows).copyTo(sums);
            }
            for (int k = 0; k < a.cols(); k += BLOCK_DEPTH) {
                int depth = Math.min(BLOCK_DEPTH, a.cols() - k);
                b.rowRange(k, depth).copyTo(panel);
                Strided factors = a.rowRange(row, rows).colRange(k, depth);
                runBlock(factors, panel, 1, sums, k == 0 ? mode : ProductMode.ADD, -rows);
            }
            sums.colRange(0, c.cols()).copyTo(c.rowRange(row, rows));
        }
        workspace.recycle(panel.array());
        workspace.recycle(wide.array());
    }

    private static void runBlocks(Strided a, Strided b, Strided c, ProductMode mode, int diagonal, Workspace workspace) {
        boolean packs = b.colStep() != 1 || (c.rows() >= LEAST_PACKING_ROWS && b.rowStep() > 2 * TILE_COLS);
        int blockDepth = Math.min(BLOCK_DEPTH, a.cols());
        double[] panels = packs ? workspace.take(blockDepth * Math.min(BLOCK_COLS, c.cols())) : b.array();
        int col = 0;
        while (col < c.cols()) {
            int cols = ProductLoops.nextWidth(c.cols() - col, BLOCK_COLS);
            for (int k = 0; k < a.cols(); k += BLOCK_DEPTH) {
                int depth = Math.min(BLOCK_DEPTH, a.cols() - k);
                Strided block = b.rowRange(k, depth).colRange(col, cols);
                if (packs) {
                    pack(block, panels);
                }
                runBlock(a.colRange(k, depth), packs ? Strided.over(depth, cols, panels) : block, packs ? depth : 1,
                        c.colRange(col, cols), k == 0 ? mode : ProductMode.ADD, diagonal - col);
            }
            col += cols;
        }
        if (packs) {
            workspace.recycle(panels);
        }
    }

    /** Lays out the columns of each tile as one contiguous panel. */
    private static void pack(Strided block, double[] panels) {
        int col = 0;
        while (col < block.cols()) {
            int cols = ProductLoops.nextWidth(block.cols() - col, TILE_COLS);
            block.colRange(col, cols).copyTo(new Strided(block.rows(), cols, panels, col * block.rows(), cols, 1));
            col += cols;
        }
    }

    private static void runBlock(Strided a, Strided b, int panelDepth, Strided c, ProductMode mode, int diagonal) {
        for (int row = 0; row < c.rows(); row += TILE_ROWS) {
            runTileRow(a, b, panelDepth, c, mode, row, diagonal + row);
        }
    }

    private static void runTileRow(Strided a, Strided b, int panelDepth, Strided c, ProductMode mode, int row, int firstNeeded) {
        int rows = Math.min(TILE_ROWS, c.rows() - row);
        int kept = mode == ProductMode.ADD ? 1 : 0;
        double[] from = mode == ProductMode.ADD ? c.array() : ZEROS;
        int col = 0;
        while (col < c.cols()) {
            int cols = ProductLoops.nextWidth(c.cols() - col, TILE_COLS);
            if (col + cols > firstNeeded) {
                int cAt = c.at(row, col);
                ProductLoops.tile(rows, cols, a.cols(),
                        a.array(), a.at(row, 0), a.rowStep(), a.colStep(),
                        b.array(), b.offset() + col * panelDepth, panelDepth > 1 ? cols : b.rowStep(),
                        from, kept * cAt, kept * c.rowStep(),
                        c.array(), cAt, c.rowStep());
            }
            col += cols;
        }
    }
}
