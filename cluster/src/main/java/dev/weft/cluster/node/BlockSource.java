package dev.weft.cluster.node;

import dev.weft.cluster.transport.BlockGrid;
import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.data.matrix.Storage;
import dev.weft.io.file.Tiling;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A partitioned input on a node. A block is fetched when an iteration first reads it, so no other ever travels. */
final class BlockSource implements Storage {
    private final Tiling tiling;
    private final IntFunction<Matrix> fetch;
    /** Weak, so that it is the node's cache which bounds their memory. */
    private final AtomicReferenceArray<@Nullable WeakReference<Matrix>> seen;

    BlockSource(BlockGrid grid, IntFunction<Matrix> fetch) {
        this.tiling = grid.tiling();
        this.fetch = fetch;
        this.seen = new AtomicReferenceArray<>(grid.count());
    }

    @Override
    public Matrix slice(Region region) {
        if (region.cells() == 0) {
            return Matrix.zeros(region.rows(), region.cols());
        }
        int first = tiling.tileAt(region.row(), region.col());
        Region around = tiling.tile(first);
        if (around.contains(region)) {
            return block(first).slice(region.relativeTo(around));
        }
        Pieces pieces = new Pieces();
        tiling.touching(region).forEach(block -> pieces.add(tiling.tile(block), block(block)));
        return pieces.slice(region);
    }

    @Override
    public double cell(long top, long left) {
        int row = Matrix.side(top);
        int col = Matrix.side(left);
        return block(tiling.tileAt(row, col)).get(row % tiling.tileRows(), col % tiling.tileCols());
    }

    private Matrix block(int block) {
        WeakReference<Matrix> known = seen.get(block);
        Matrix cells = known == null ? null : known.get();
        if (cells == null) {
            cells = fetch.apply(block);
            seen.set(block, new WeakReference<>(cells));
        }
        return cells;
    }
}
