package dev.weft.cluster.transport;

import dev.weft.data.Region;
import dev.weft.data.matrix.Shape;
import dev.weft.io.file.Tiling;
import dev.weft.loop.remote.Slicing;
import java.util.BitSet;

/**
 * How a partitioned matrix is cut for travelling and caching. The cut depends on its shape and its format alone, not on
 * any task, so that another loop or another driver finds the same blocks.
 */
public record BlockGrid(Shape shape, Tiling tiling) {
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
        int blockRows = Tiling.clamp(rows, shape.rows());
        boolean wholeRows = format == Slicing.Format.ROW || format == Slicing.Format.ROW_BLOCK;
        int blockCols = Tiling.clamp(wholeRows ? shape.cols() : blockCells / blockRows, shape.cols());
        return new BlockGrid(shape, new Tiling(shape.rows(), shape.cols(), blockRows, blockCols));
    }

    public int count() {
        return (int) tiling.count();
    }

    public Region region(int block) {
        return tiling.tile(block);
    }

    /** Sets the bit of each block that has a cell of the region. */
    public void mark(Region region, BitSet blocks) {
        Region inside = region.intersect(shape.whole());
        if (inside != null) {
            tiling.touching(inside).forEach(blocks::set);
        }
    }
}
