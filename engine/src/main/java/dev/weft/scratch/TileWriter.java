package dev.weft.scratch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.io.file.Tiling;
import dev.weft.kernel.Workspace;
import dev.weft.loop.result.Patch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Sorts writes by tile in memory, and appends them to a scratch file whenever there are enough. One thread at a time. */
public final class TileWriter {
    /** What a patch costs beside its content, to keep in memory and to fetch from the file. */
    private static final int BYTES_PER_PATCH = 1024;

    /** A chain, or a whole file, is written afresh once it is this many times as large as its cells. */
    private static final int MOST_GROWTH = 4;

    /** A block is stored sparse if no more than one cell in this many holds something. */
    private static final int SPARSE_SHARE = 4;

    private final ScratchSpace space;
    private final TileLog log;
    private final @Nullable Patch[] waiting;
    private final BitSet written = new BitSet();
    private long waitingBytes;

    TileWriter(TileLog log, ScratchSpace space) {
        this.space = space;
        this.log = log;
        this.waiting = new Patch[log.count()];
    }

    /**
     * For changes to a matrix, which itself stays as it is and must not change from now on.
     *
     * @param sample a region like those that will be written
     */
    public static TileWriter over(Matrix start, Region sample, ScratchSpace space) {
        StoredMatrix stored = StoredMatrix.behind(start);
        if (stored != null && stored.origin() instanceof TileLog earlier) {
            return new TileWriter(new TileLog(earlier), space);
        }
        boolean zeros = stored != null && stored.origin() == null;
        return new TileWriter(
                new TileLog(TileLog.tilingFor(start.rows(), start.cols(), sample), zeros ? null : start, space), space);
    }

    /** Takes a number for one cell, or a matrix, which nothing may change for a while. */
    public void put(Region region, Value value) {
        if (value instanceof Matrix cells) {
            block(region, cells);
        } else {
            cell(region.row(), region.col(), ((DoubleValue) value).value());
        }
    }

    void cell(int row, int col, double value) {
        Tiling tiling = log.tiling;
        patchOf(tiling.tileAt(row, col)).addCell(row % tiling.tileRows(), col % tiling.tileCols(), value);
        // The arrays of a patch grow fourfold.
        gather(3 * Patch.CELL_BYTES);
    }

    void block(Region region, Matrix cells) {
        for (int tile : log.tiles.touching(region)) {
            Region common = requireNonNull(log.tiles.tile(tile).intersect(region));
            Patch patch = patchOf(tile);
            long before = patch.bytes();
            // A view would keep all of a larger block in memory.
            Matrix part = cells.slice(common.relativeTo(region));
            patch.addBlock(
                    common.relativeTo(log.tiles.tile(tile)), compact(common.equals(region) ? part : part.copy()));
            gather(patch.bytes() - before);
        }
    }

    private static Matrix compact(Matrix cells) {
        long enough = cells.cells() / SPARSE_SHARE;
        return cells.countStored(enough) >= enough || cells.cols() == 1 ? cells : cells.toSparse();
    }

    private Patch patchOf(int tile) {
        Patch patch = waiting[tile];
        if (patch == null) {
            patch = new Patch();
            waiting[tile] = patch;
            waitingBytes += BYTES_PER_PATCH;
        }
        return patch;
    }

    private void gather(long bytes) {
        waitingBytes += bytes;
        if (waitingBytes > space.bufferBytes) {
            flush();
        }
    }

    private void flush() {
        for (int tile = 0; tile < waiting.length; tile++) {
            Patch patch = waiting[tile];
            if (patch != null) {
                waiting[tile] = null;
                append(tile, patch, log.heads[tile]);
            }
        }
        waitingBytes = 0;
    }

    private void append(int tile, Patch patch, long previous) {
        space.poll();
        log.heads[tile] = log.file.append(patch, previous);
        log.chainBytes[tile] = (previous < 0 ? 0 : log.chainBytes[tile]) + patch.bytes() + BYTES_PER_PATCH;
        written.set(tile);
    }

    /** Ends the writing. */
    TileLog seal() {
        flush();
        return log;
    }

    /**
     * Ends the writing, and returns the matrix after it. That is sparse if it was, and still has few enough entries.
     *
     * @param start the matrix that the writer was made over
     */
    public Matrix finish(Matrix start, Workspace workspace) {
        flush();
        shortenChains();
        Shape shape = start.isSparse() ? shapeAfter(start) : Shape.of(start);
        StoredMatrix stored = new StoredMatrix(shape, log, space);
        boolean mostlyStale = log.file.size() > MOST_GROWTH * (shape.bytes() + space.bufferBytes);
        return (mostlyStale ? stored.rewritten(workspace) : stored).matrix();
    }

    private void shortenChains() {
        for (int tile = written.nextSetBit(0); tile >= 0; tile = written.nextSetBit(tile + 1)) {
            Region region = log.tiles.tile(tile);
            if (log.chainBytes[tile] > MOST_GROWTH * (region.cells() * Double.BYTES + BYTES_PER_PATCH)) {
                replace(tile, log.load(tile));
            }
        }
    }

    /** Makes these the cells of a tile, in place of its chain of patches. */
    void replace(int tile, Matrix cells) {
        Region region = log.tiles.tile(tile);
        Patch whole = new Patch();
        whole.addBlock(region.relativeTo(region), compact(cells));
        append(tile, whole, TileLog.CLEARED);
    }

    private Shape shapeAfter(Matrix start) {
        long added = 0;
        long replaced = 0;
        for (int tile = written.nextSetBit(0);
                tile >= 0 && Matrix.prefersSparse(start.rows(), start.cols(), added);
                tile = written.nextSetBit(tile + 1)) {
            added += log.load(tile).countStored();
            replaced += start.sparseEntries() == 0
                    ? 0
                    : start.slice(log.tiles.tile(tile)).countStored();
        }
        long entries = start.sparseEntries() - replaced + added;
        return Shape.inBestFormat(start.rows(), start.cols(), entries, entries);
    }
}
