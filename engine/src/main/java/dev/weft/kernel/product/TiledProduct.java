package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.LANES;
import static dev.weft.kernel.product.ProductLoops.TILE_COLS;
import static dev.weft.kernel.product.ProductLoops.TILE_ROWS;

import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.Prefetch;
import dev.weft.kernel.strip.Strips;
import dev.weft.runtime.Threshold;

/**
 * The general dense product on one thread. A block of {@code b} stays in the second cache, and a few rows of {@code a}
 * in the first, while a row of tiles is computed. Each cell is one FMA chain in the order of the inner dimension, so
 * no block size, packing or orientation changes a bit.
 */
final class TiledProduct {
    /** Which cells of the result are needed. Others may be written or not. */
    enum Extent {
        WHOLE,
        UPPER_TRIANGLE
    }

    /** A block of {@code b} takes 256 KB. */
    private static final int BLOCK_CELLS = 1 << 15;

    /** Small products all ask for one length, so that the workspace hands back the same buffer. */
    private static final int LEAST_SCRATCH_CELLS = 1 << 11;

    private static final int BLOCK_DEPTH_FROM_ROWS = 256;

    static final int LEAST_BLOCK_COLS = BLOCK_CELLS / BLOCK_DEPTH_FROM_ROWS;

    /** Read by columns, {@code a} takes a cache line or two for each step. */
    private static final int BLOCK_DEPTH_FROM_COLUMNS = 128;

    private static final int WIDENED_ROWS = 40 * TILE_ROWS;

    private static final int MOST_TURNED_CELLS = 1 << 15;

    private static final double[] ZEROS = new double[TILE_COLS];

    private final Extent extent;
    private final boolean fromColumns;
    private final int tileRows;
    private final boolean packs;

    private TiledProduct(Strided a, Strided b, Extent extent) {
        this.extent = extent;
        this.fromColumns = a.colStep() != 1 || (a.rows() < TILE_ROWS && b.colStep() == 1);
        this.tileRows = fromColumns ? TILE_ROWS : ProductLoops.TILE_ROWS_FROM_ROWS;
        this.packs = !fromColumns
                || b.colStep() != 1
                || b.cols() < LANES
                || (Threshold.PACKED_PRODUCT.isReachedBy(a.rows()) && b.rowStep() > 2 * TILE_COLS);
    }

    /** Multiplies into a {@code c} whose rows are contiguous. */
    static void run(Strided a, Strided b, Strided c, ProductMode mode, Extent extent, Workspace workspace) {
        if (extent == Extent.WHOLE && fitsBetterTurned(a, c)) {
            runTurned(a, b, c, mode, workspace);
        } else if (c.cols() < LANES) {
            runWidened(a, b, c, mode, workspace);
        } else {
            new TiledProduct(a, b, extent).runBlocks(a, b, c, mode, workspace);
        }
    }

    private static boolean fitsBetterTurned(Strided a, Strided c) {
        return a.rowStep() == 1
                && Threshold.TURNED_PRODUCT.isReachedBy(a.cols())
                && c.rows() >= LANES
                && c.rows() * c.cols() <= MOST_TURNED_CELLS
                && 8 * tiles(c.cols(), c.rows()) <= 7 * tiles(c.rows(), c.cols());
    }

    private static int tiles(int rows, int cols) {
        return ((rows - 1) / TILE_ROWS + 1) * panels(cols);
    }

    private static int panels(int cols) {
        return (cols - 1) / TILE_COLS + 1;
    }

    /** How many of the remaining columns to take next: up to {@code most}, but never leaving less than a vector. */
    static int nextWidth(int remaining, int most) {
        return remaining <= most ? remaining : Math.min(most, remaining - LANES);
    }

    private static void runTurned(Strided a, Strided b, Strided c, ProductMode mode, Workspace workspace) {
        Strided turned = Strided.over(/* rows= */ c.cols(), /* cols= */ c.rows(), workspace.take(c.rows() * c.cols()));
        if (mode == ProductMode.ADD) {
            c.transposed().copyTo(turned);
        }
        run(b.transposed(), a.transposed(), turned, mode, Extent.WHOLE, workspace);
        turned.transposed().copyTo(c);
        workspace.recycle(turned.array());
    }

    /** A result narrower than a vector goes through a buffer with spare columns, whose cells are never read. */
    private static void runWidened(Strided a, Strided b, Strided c, ProductMode mode, Workspace workspace) {
        double[] buffer = workspace.take(WIDENED_ROWS * LANES);
        for (int row = 0; row < c.rows(); row += WIDENED_ROWS) {
            Strided wide = Strided.over(Math.min(WIDENED_ROWS, c.rows() - row), LANES, buffer);
            Strided factors = a.rowRange(row, wide.rows());
            Strided target = c.rowRange(row, wide.rows());
            if (mode == ProductMode.ADD) {
                target.copyTo(wide);
            }
            new TiledProduct(factors, b, Extent.WHOLE).runBlocks(factors, b, wide, mode, workspace);
            wide.colRange(0, c.cols()).copyTo(target);
        }
        workspace.recycle(buffer);
    }

    private void runBlocks(Strided a, Strided b, Strided c, ProductMode mode, Workspace workspace) {
        if (fromColumns) {
            ProductWarmUp.TileFromColumns.ensure();
        } else {
            ProductWarmUp.TileFromRows.ensure();
        }
        int blockDepth = Math.min(a.cols(), fromColumns ? BLOCK_DEPTH_FROM_COLUMNS : BLOCK_DEPTH_FROM_ROWS);
        int blockCols = BLOCK_CELLS / blockDepth / TILE_COLS * TILE_COLS;
        boolean pads = fromColumns && a.rows() < TILE_ROWS;
        int packedCells = packs ? blockDepth * panels(Math.min(blockCols, c.cols())) * TILE_COLS : 0;
        double[] scratch =
                workspace.take(Math.max(LEAST_SCRATCH_CELLS, packedCells + (pads ? blockDepth * TILE_ROWS : 0)));
        for (int k = 0; k < a.cols(); k += blockDepth) {
            int depth = Math.min(blockDepth, a.cols() - k);
            Strided factors = pads ? padded(a.colRange(k, depth), scratch) : a.colRange(k, depth);
            int col = 0;
            while (col < c.cols()) {
                int cols = nextWidth(c.cols() - col, blockCols);
                Strided block = b.rowRange(k, depth).colRange(col, Math.min(cols, b.cols()));
                int rows = extent == Extent.WHOLE ? c.rows() : Math.min(c.rows(), col + cols);
                Strided terms = packs ? packed(block, scratch) : block;
                int fetched = col == 0 && streams(a) ? a.offset() : Integer.MAX_VALUE;
                for (int row = 0; row < rows; row += tileRows) {
                    if (a.at(row, 0) >= fetched) {
                        Prefetch.run(a.array(), fetched, Strips.of(workspace));
                        fetched += Math.min(Prefetch.RUN_CELLS, a.array().length - fetched);
                    }
                    workspace.poll();
                    runTileRow(factors, terms, c, k == 0 ? mode : ProductMode.ADD, row, col, col + cols);
                }
                col += cols;
            }
        }
        workspace.recycle(scratch);
    }

    /** Whether tiles would read it from memory, a few short rows side by side, which the processor does not foresee. */
    private static boolean streams(Strided a) {
        return Threshold.PREFETCH.isReachedBy(a.array().length)
                && a.colStep() == 1
                && a.rowStep() == a.cols()
                && a.cols() <= BLOCK_DEPTH_FROM_ROWS
                && a.rows() * a.cols() >= Prefetch.RUN_CELLS;
    }

    /** A copy of a few rows at the end of the scratch, by columns, with room before each column for the rows that a tile lacks. */
    private static Strided padded(Strided a, double[] scratch) {
        Strided copy = new Strided(
                a.rows(),
                a.cols(),
                scratch,
                scratch.length - a.cols() * TILE_ROWS + TILE_ROWS - a.rows(),
                1,
                TILE_ROWS);
        a.copyTo(copy);
        return copy;
    }

    /** Lays out the columns of each tile as a panel, one after the other, and returns the first. */
    private static Strided packed(Strided block, double[] scratch) {
        Strided first = Strided.over(block.rows(), TILE_COLS, scratch);
        if (block.colStep() == 1) {
            for (int row = 0; row < block.rows(); row++) {
                packRow(block, row, scratch);
            }
            return first;
        }
        int col = 0;
        int panelAt = 0;
        while (col < block.cols()) {
            int cols = nextWidth(block.cols() - col, TILE_COLS);
            block.colRange(col, cols).copyTo(new Strided(block.rows(), cols, scratch, panelAt, TILE_COLS, 1));
            col += cols;
            panelAt += block.rows() * TILE_COLS;
        }
        return first;
    }

    /** Reads in the order of memory, which the prefetcher follows. */
    private static void packRow(Strided block, int row, double[] scratch) {
        int col = 0;
        int at = row * TILE_COLS;
        while (col < block.cols()) {
            int cols = nextWidth(block.cols() - col, TILE_COLS);
            System.arraycopy(block.array(), block.at(row, col), scratch, at, cols);
            col += cols;
            at += block.rows() * TILE_COLS;
        }
    }

    private void runTileRow(Strided a, Strided b, Strided c, ProductMode mode, int row, int firstCol, int endCol) {
        int rows = Math.min(tileRows, c.rows() - row);
        int depth = a.cols();
        int firstNeeded = extent == Extent.WHOLE ? 0 : row;
        int kept = mode == ProductMode.ADD ? 1 : 0;
        double[] from = mode == ProductMode.ADD ? c.array() : ZEROS;
        int aAt = a.at(row, 0);
        int bAt = b.offset();
        int col = firstCol;
        while (col < endCol) {
            int cols = nextWidth(endCol - col, TILE_COLS);
            int cAt = c.at(row, col);
            boolean needed = col + cols > firstNeeded;
            if (needed && fromColumns) {
                ProductLoops.tileFromColumns(
                        rows,
                        cols,
                        depth,
                        a.array(),
                        aAt,
                        a.colStep(),
                        b.array(),
                        bAt,
                        b.rowStep(),
                        from,
                        kept * cAt,
                        kept * c.rowStep(),
                        c.array(),
                        cAt,
                        c.rowStep());
            } else if (needed) {
                ProductLoops.tileFromRows(
                        rows,
                        cols,
                        depth,
                        a.array(),
                        aAt,
                        a.rowStep(),
                        b.array(),
                        bAt,
                        from,
                        kept * cAt,
                        kept * c.rowStep(),
                        c.array(),
                        cAt,
                        c.rowStep());
            }
            bAt += packs ? depth * TILE_COLS : cols;
            col += cols;
        }
    }
}
