package dev.weft.scratch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.coordinate.CellSpill;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.file.Census;
import dev.weft.io.file.Tiling;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies a file that lists its cells, and so has no splits to index, into the tiles of a scratch file. */
public final class TiledCopy implements CellSpill {
    private final Supplier<ScratchSpace> space;
    private final long mostBytes;
    private final Workspace workspace;
    private @Nullable TileWriter writer;

    public TiledCopy(Supplier<ScratchSpace> space, long mostBytes, Workspace workspace) {
        this.space = space;
        this.mostBytes = mostBytes;
        this.workspace = workspace;
    }

    @Override
    public long mostBytes() {
        return mostBytes;
    }

    /** Rows are the likeliest slices. */
    @Override
    public void begin(int rows, int cols) {
        Tiling tiling = TileLog.tilingFor(rows, cols, new Region(0, 0, 1, cols));
        writer = new TileWriter(new TileLog(tiling, null, space.get()), space.get());
    }

    @Override
    public void cell(int row, int col, double value) {
        requireNonNull(writer).cell(row, col, value);
    }

    @Override
    public Matrix finish(Repeats repeats) throws IOException {
        TileLog log = requireNonNull(writer).seal();
        // In a chain of patches the last value of a cell counts, so tiles with repeated cells are written afresh.
        boolean[] repeated = new boolean[log.count()];
        Census census = Census.of(
                log.count(),
                tile -> log.load(tile, (row, col, earlier, later) -> {
                    repeated[tile] = true;
                    return repeats.merge(row, col, earlier, later);
                }),
                workspace);
        for (int tile = 0; tile < repeated.length; tile++) {
            if (repeated[tile]) {
                requireNonNull(writer).replace(tile, log.load(tile, repeats));
            }
        }
        space.get().count("files copied into tiles", 1);
        StoredMatrix stored = new StoredMatrix(census.shape(log.tiling.rows(), log.tiling.cols()), log, space.get());
        return stored.shape().bytes() > mostBytes ? stored.matrix() : stored.load(workspace);
    }
}
