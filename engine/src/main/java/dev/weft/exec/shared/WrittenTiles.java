package dev.weft.exec.shared;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cells that were written to a dense matrix, in tiles of 64. Any access costs only as much as the cells that it touches. */
final class WrittenTiles {
    private static final int CELL_BITS = 6;

    private static final class Tile {
        final double[] cells = new double[1 << CELL_BITS];
        long written;
    }

    private final int colBits;
    private final int rowBits;
    private final long tilesAcross;
    private final Map<Long, Tile> tiles = new HashMap<>();
    private long latestKey = -1;
    private @Nullable Tile latest;

    WrittenTiles(Matrix shape) {
        colBits = shape.cols() == 1 ? 0 : shape.rows() == 1 ? CELL_BITS : CELL_BITS / 2;
        rowBits = CELL_BITS - colBits;
        tilesAcross = (shape.cols() >> colBits) + 1L;
    }

    void cell(int row, int col, double value) {
        Tile tile = find(row, col);
        if (tile == null) {
            tile = new Tile();
            latest = tile;
            tiles.put(latestKey, tile);
        }
        tile.cells[place(row, col)] = value;
        tile.written |= 1L << place(row, col);
    }

    void block(Region region, Value value) {
        for (int row = 0; row < region.rows(); row++) {
            for (int col = 0; col < region.cols(); col++) {
                cell(region.row() + row, region.col() + col, ((Matrix) value).get(row, col));
            }
        }
    }

    /** Null if it was not written. */
    @Nullable
    Double get(int row, int col) {
        Tile tile = find(row, col);
        return tile != null && (tile.written >>> place(row, col) & 1) != 0 ? tile.cells[place(row, col)] : null;
    }

    /** Brings a private copy of a region up to date. */
    DenseMatrix applyTo(DenseMatrix copy, Region region) {
        for (int row = 0; row < region.rows(); row++) {
            for (int col = 0; col < region.cols(); col++) {
                Double value = get(region.row() + row, region.col() + col);
                if (value != null) {
                    copy.set(row, col, value);
                }
            }
        }
        return copy;
    }

    private @Nullable Tile find(int row, int col) {
        long key = (row >> rowBits) * tilesAcross + (col >> colBits);
        if (key != latestKey) {
            latestKey = key;
            latest = tiles.get(key);
        }
        return latest;
    }

    private int place(int row, int col) {
        return (row & ((1 << rowBits) - 1)) << colBits | (col & ((1 << colBits) - 1));
    }
}
