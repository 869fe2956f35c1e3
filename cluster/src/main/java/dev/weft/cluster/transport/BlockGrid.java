package dev.weft.cluster.transport;

import dev.weft.data.Region;
import dev.weft.data.matrix.Shape;
import dev.weft.loop.remote.Slicing;
import java.util.BitSet;

/**
 * How a partitioned matrix is cut for travelling and caching. The cut depends on its shape and its format alone, not on
 * any task, so that another loop or another driver finds the same blocks. They are numbered row by row.
 */
public record BlockGrid(Shape shape, int blockRows, int blockCols) {
    /** A node that reads part of a block gets all of it, so blocks are many; and each costs a request, so not tiny. */
    private static final int AIMED_BLOCKS = 256;

    private static final long LEAST_BYTES = 64 << 10;
    private static final long MOST_BYTES = 1 << 20;

    public static BlockGrid of(Shape shape, Slicing.Format format) {
        double cells = Math.max(1, (double) shape.rows() * shape.cols());
        double bytes = Math.max(1, shape.bytes());
        double blockCells = cells * Math.max(LEAST_BYTES, Math.min(MOST_BYTES, bytes / AIMED_BLOCKS)) / bytes;
        double rows = switch (format) {
            case ROW, ROW_BLOCK -> blockCells / Math.max(1, shape.cols());
            case COLUMN, COLUMN_BLOCK -> shape.rows();
            case TILE -> Math.max(Math.sqrt(blockCells), blockCells / Math.max(1, shape.cols()));
        };
        int blockRows = side(rows, shape.rows());
        boolean wholeRows = format == Slicing.Format.ROW || format == Slicing.Format.ROW_BLOCK;
        return new BlockGrid(shape, blockRows, side(wholeRows ? shape.cols() : blockCells / blockRows, shape.cols()));
    }

    private static int side(double wanted, int most) {
        return (int) Math.max(1, Math.min(most, wanted));
    }

    public int count() {
        return across() * Math.floorDiv(shape.rows() - 1, blockRows) + across();
    }

    private int across() {
        return Math.floorDiv(shape.cols() - 1, blockCols) + 1;
    }

    public int blockOf(int row, int col) {
        return row / blockRows * across() + col / blockCols;
    }

    public Region region(int block) {
        int row = block / across() * blockRows;
        int col = block % across() * blockCols;
        return new Region(row, col, Math.min(blockRows, shape.rows() - row), Math.min(blockCols, shape.cols() - col));
    }

    /** Sets the bit of each block that has a cell of the region. */
    public void mark(Region region, BitSet blocks) {
        Region inside = region.intersect(shape.whole());
        if (inside != null) {
            int lastCol = inside.col() + inside.cols() - 1;
            for (int band = inside.row() / blockRows; band <= (inside.row() + inside.rows() - 1) / blockRows; band++) {
                blocks.set(blockOf(band * blockRows, inside.col()), blockOf(band * blockRows, lastCol) + 1);
            }
        }
    }
}
