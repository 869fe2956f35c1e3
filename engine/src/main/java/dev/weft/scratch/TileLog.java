package dev.weft.scratch;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.file.Tiling;
import dev.weft.loop.result.Patch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A matrix as a start value and the writes since, which lie in a scratch file as one chain of patches for each tile.
 * Writing only appends, so it costs the same in any order, and earlier versions of the matrix stay valid.
 */
final class TileLog extends Layout {
    /** Ends a chain whose first patch holds the whole tile, so that the start value no longer counts. */
    static final long CLEARED = -2;

    private static final int LEAST_TILE_CELLS = 1 << 15;
    private static final int MOST_TILE_CELLS = 1 << 18;

    /** With more, the writes that wait in memory would reach the file in crumbs. */
    private static final int USUAL_TILES = 1 << 12;

    private static final int MOST_TILES = 1 << 20;

    final Tiling tiling;
    final @Nullable Matrix start;
    final ScratchFile file;

    /** The position of each tile's last patch, and the bytes of its chain. Only the {@link TileWriter} changes them. */
    final long[] heads;

    final long[] chainBytes;
    private final ScratchSpace space;

    /** @param start null for zeros */
    TileLog(Tiling tiling, @Nullable Matrix start, ScratchSpace space) {
        super(tiling);
        this.tiling = tiling;
        this.start = start;
        this.space = space;
        this.file = space.newFile();
        this.heads = new long[count()];
        this.chainBytes = new long[count()];
        Arrays.fill(heads, ScratchFile.NONE);
    }

    /** The next version of another. */
    TileLog(TileLog earlier) {
        super(earlier.tiling);
        this.tiling = earlier.tiling;
        this.start = earlier.start;
        this.space = earlier.space;
        this.file = earlier.file;
        this.heads = earlier.heads.clone();
        this.chainBytes = earlier.chainBytes.clone();
    }

    /** Tiles with the proportions of a slice, as far as the matrix has room for them. */
    static Tiling tilingFor(int rows, int cols, Region slice) {
        double all = (double) rows * cols;
        double cells =
                Math.max(all / MOST_TILES, Math.max(LEAST_TILE_CELLS, Math.min(all / USUAL_TILES, MOST_TILE_CELLS)));
        boolean byRows = slice.cols() == cols || slice.rows() == 1;
        double width = byRows
                ? cells
                : slice.rows() == rows || slice.cols() == 1 ? 1 : Math.sqrt(cells * slice.cols() / slice.rows());
        int tileCols = Tiling.clamp(Math.max(width, cells / rows), cols);
        return new Tiling(rows, cols, Tiling.clamp(cells / tileCols, rows), tileCols);
    }

    @Override
    Matrix load(int tile) {
        return load(tile, null);
    }

    Matrix load(int tile, @Nullable Repeats repeats) {
        space.poll();
        space.count("scratch tiles read", 1);
        Deque<Patch> chain = new ArrayDeque<>();
        long position = heads[tile];
        while (position >= 0) {
            ScratchFile.Link link = file.read(position);
            chain.addFirst(link.patch());
            position = link.previous();
        }
        Region region = tiling.tile(tile);
        Matrix before = start != null && position != CLEARED
                ? start.slice(region).copy()
                : SparseMatrix.empty(region.rows(), region.cols());
        // Where much is written, a dense tile takes it faster.
        Replay replay = new Replay(chainBytes[tile] > region.cells() ? before.toDense() : before, region, repeats);
        for (Patch patch : chain) {
            patch.replay(replay);
        }
        return replay.cells;
    }

    private static final class Replay implements Patch.Receiver {
        private final Region tile;
        private final @Nullable Repeats repeats;
        Matrix cells;

        Replay(Matrix cells, Region tile, @Nullable Repeats repeats) {
            this.cells = cells;
            this.tile = tile;
            this.repeats = repeats;
        }

        @Override
        public void cell(int row, int col, double given) {
            double value = repeats == null
                    ? given
                    : repeats.enter(tile.row() + row, tile.col() + col, cells.get(row, col), given);
            if (cells instanceof DenseMatrix dense) {
                dense.set(row, col, value);
            } else {
                cells = cells.assign(row, col, DenseMatrix.ofCell(value));
            }
        }

        @Override
        public void block(Region region, Value value) {
            cells = cells.assign(region.row(), region.col(), (Matrix) value);
        }
    }
}
