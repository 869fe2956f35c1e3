package dev.weft.io.file;

import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;

/** A grid cut into tiles of one size, smaller at the edges, and numbered along each row of tiles in turn. */
public record Tiling(int rows, int cols, int tileRows, int tileCols) implements Tiles {
    /** How many cells a tile stores on average: few enough to read one for a single cell. */
    private static final int STORED_PER_TILE = 1 << 15;

    /** Tiles as near to square as the shape allows, so that both rows and columns can be read cheaply. */
    public static Tiling of(Grid grid) {
        double stored = grid instanceof Matrix matrix && matrix.isSparse()
                ? (double) matrix.sparseEntries()
                : (double) grid.cells();
        double cells = STORED_PER_TILE * (grid.cells() / Math.max(1, stored));
        int tileCols = clamp(Math.max(Math.sqrt(cells), cells / Math.max(1, grid.rows())), grid.cols());
        return new Tiling(grid.rows(), grid.cols(), clamp(cells / tileCols, grid.rows()), tileCols);
    }

    public static int clamp(double side, int most) {
        return (int) Math.max(1, Math.min(side, most));
    }

    @Override
    public long count() {
        return (long) spanned(rows, tileRows) * spanned(cols, tileCols);
    }

    private static int spanned(int size, int side) {
        return (int) (((long) size + side - 1) / side);
    }

    @Override
    public int tileAt(int row, int col) {
        return row / tileRows * spanned(cols, tileCols) + col / tileCols;
    }

    @Override
    public Region tile(int number) {
        int across = spanned(cols, tileCols);
        int row = number / across * tileRows;
        int col = number % across * tileCols;
        return new Region(row, col, Math.min(tileRows, rows - row), Math.min(tileCols, cols - col));
    }
}
