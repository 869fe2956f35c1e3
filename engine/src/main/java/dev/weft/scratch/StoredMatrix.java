package dev.weft.scratch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.Storage;
import dev.weft.io.IndexedFile;
import dev.weft.io.file.SplitFile;
import dev.weft.io.file.Tiling;
import dev.weft.kernel.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a matrix that lies in the file it was read from, in a scratch file, or nowhere since all are zero. They
 * never change. If slices cut across its tiles, so that the cache cannot help, it copies itself once into tiles that
 * suit them.
 */
public final class StoredMatrix implements Storage {
    /** A copy has to save this factor in the cells that are loaded. */
    private static final int LEAST_GAIN = 4;

    private static final int MOST_COPIES = 3;

    /** Text that has been parsed this often is likely to be needed again, and tiles load ten times as fast. */
    private static final int PASSES_OVER_TEXT = 2;

    private final Shape shape;
    private final @Nullable Layout origin;
    private final ScratchSpace space;
    private volatile List<TileLog> copies = List.of();
    private @Nullable Matrix whole;

    StoredMatrix(Shape shape, @Nullable Layout origin, ScratchSpace space) {
        this.shape = shape;
        this.origin = shape.cells() == 0 ? null : origin;
        this.space = space;
    }

    /** It is dense or sparse as {@link Matrix#zeros} would be. */
    public static StoredMatrix zeros(int rows, int cols, ScratchSpace space) {
        return new StoredMatrix(Matrix.shapeOfZeros(rows, cols), null, space);
    }

    /** The space closes the file. */
    public static StoredMatrix of(IndexedFile file, ScratchSpace space) {
        space.adopt(file);
        space.count("files indexed", 1);
        return new StoredMatrix(file.index().shape(), new SplitLayout(file.index(), file::load, file, space), space);
    }

    /** For a JVM that has the index of a file, and a way of its own to load the split at a position. */
    public static StoredMatrix of(SplitFile index, IntFunction<Matrix> loader, ScratchSpace space) {
        return new StoredMatrix(index.shape(), new SplitLayout(index, loader, null, space), space);
    }

    /** A copy in a scratch file, in tiles that suit slices like the sample. */
    public static StoredMatrix copyOf(Matrix matrix, Region sample, ScratchSpace space) {
        TileLog log = new TileLog(TileLog.tilingFor(matrix.rows(), matrix.cols(), sample), null, space);
        TileWriter writer = new TileWriter(log, space);
        writer.block(Shape.of(matrix).whole(), matrix);
        return new StoredMatrix(Shape.of(matrix), writer.seal(), space);
    }

    /** Null for any other value. */
    public static @Nullable StoredMatrix behind(@Nullable Value value) {
        return value instanceof ExternalMatrix sliced && sliced.storage() instanceof StoredMatrix stored
                ? stored
                : null;
    }

    public ExternalMatrix matrix() {
        return new ExternalMatrix(shape, this);
    }

    public Shape shape() {
        return shape;
    }

    /** Null if all cells are zero. */
    @Nullable
    Layout origin() {
        return origin;
    }

    /** The file that it was read from, if another process would find the same there now. */
    public @Nullable SplitFile file() {
        return origin instanceof SplitLayout splits && splits.file != null && splits.file.isAtItsPaths()
                ? splits.file.index()
                : null;
    }

    @Override
    public String place() {
        return place(shape.whole());
    }

    /** For messages: where slices like the sample come from. */
    public String place(Region sample) {
        return origin == null
                ? "nowhere, as all are zero"
                : bestFor(sample) instanceof SplitLayout ? "its own file" : "a scratch file";
    }

    @Override
    public Matrix slice(Region region) {
        if (origin == null || region.cells() == 0) {
            return Matrix.zeros(region.rows(), region.cols());
        }
        Layout layout = bestFor(region);
        if (needsCopy(layout, region, PASSES_OVER_TEXT + 1)) {
            layout = copyIf(region, null, best -> needsCopy(best, region, PASSES_OVER_TEXT + 1));
        }
        int tile = layout.tiles.tileAt(region.row(), region.col());
        Region around = layout.tiles.tile(tile);
        if (around.contains(region)) {
            // A view would keep its tile in memory after the cache has dropped it.
            return space.cache
                    .get(layout, tile)
                    .slice(region.relativeTo(around))
                    .copy();
        }
        Layout chosen = layout;
        Assembly assembly = new Assembly(chosen, number -> space.cache.get(chosen, number), null);
        return shape.isSparse() && Matrix.prefersSparse(region.rows(), region.cols(), 0)
                ? assembly.sparse(region)
                : assembly.dense(region);
    }

    /** The same cells, which count as sparse if they are few. It reads as many tiles as it takes to tell. */
    public StoredMatrix inBestFormat() {
        if (shape.isSparse() || origin == null) {
            return this;
        }
        long entries = 0;
        for (int tile = 0; tile < origin.count(); tile++) {
            entries += origin.load(tile).countStored();
            if (!Matrix.prefersSparse(shape.rows(), shape.cols(), entries)) {
                return this;
            }
        }
        return new StoredMatrix(new Shape(shape.rows(), shape.cols(), entries), origin, space);
    }

    /** All cells in memory, for all who ask. */
    @Override
    public synchronized Matrix whole(Shape same) {
        whole = whole != null ? whole : load(null);
        return whole;
    }

    /** All cells, in storage of their own. */
    public Matrix load(@Nullable Workspace workspace) {
        if (origin == null) {
            return Matrix.zeros(shape.rows(), shape.cols());
        }
        Layout layout = bestFor(shape.whole());
        Assembly assembly = new Assembly(layout, layout::load, workspace);
        return shape.isSparse() ? assembly.sparse(shape.whole()) : assembly.dense(shape.whole());
    }

    /** Before a loop that takes slices like the sample: makes a copy now, on all free threads, if they will need one. */
    public void prepare(Region sample, Workspace workspace) {
        if (origin != null) {
            copyIf(sample, workspace, best -> needsCopy(best, sample, PASSES_OVER_TEXT));
        }
    }

    /** As {@link #prepare}, but afterwards such slices come from a scratch file in any case. */
    public void partition(Region sample, Workspace workspace) {
        if (origin != null) {
            copyIf(sample, workspace, best -> best instanceof SplitLayout || needsCopy(best, sample, 0));
        }
    }

    /** A copy in a scratch file wins, unless the origin is far better. */
    private Layout bestFor(Region region) {
        Layout best = requireNonNull(origin);
        List<TileLog> known = copies;
        if (known.isEmpty()) {
            return best;
        }
        double least =
                (double) best.tiles.cellsFor(region) * (best instanceof SplitLayout ? Double.POSITIVE_INFINITY : 1);
        for (TileLog copy : known) {
            if (copy.tiles.cellsFor(region) < least) {
                least = (double) copy.tiles.cellsFor(region);
                best = copy;
            }
        }
        return best;
    }

    private boolean needsCopy(Layout layout, Region region, int mostPasses) {
        if (layout instanceof SplitLayout splits && splits.passesOverText() >= mostPasses) {
            return true;
        }
        long loaded = layout.tiles.cellsFor(region);
        double bytesPerCell = Math.min(Double.BYTES, shape.bytes() / (double) shape.cells());
        if (loaded < LEAST_GAIN * region.cells()
                || 2 * bytesPerCell * (double) loaded * space.threads <= space.cache.mostBytes
                || copies.size() >= MOST_COPIES) {
            return false;
        }
        Tiling better = TileLog.tilingFor(shape.rows(), shape.cols(), region);
        long needed = (long) better.touching(region).size() * better.tileRows() * better.tileCols();
        return loaded >= LEAST_GAIN * needed;
    }

    private synchronized Layout copyIf(Region sample, @Nullable Workspace workspace, Predicate<Layout> needed) {
        if (needed.test(bestFor(sample))) {
            List<TileLog> all = new ArrayList<>(copies);
            all.add(copy(TileLog.tilingFor(shape.rows(), shape.cols(), sample), workspace));
            copies = List.copyOf(all);
        }
        return bestFor(sample);
    }

    private TileLog copy(Tiling tiling, @Nullable Workspace workspace) {
        Layout source = bestFor(shape.whole());
        TileWriter writer = new TileWriter(new TileLog(tiling, null, space), space);
        Assembly.forEach(source.count(), workspace, tile -> {
            Matrix cells = source.load(tile);
            synchronized (writer) {
                writer.block(source.tiles.tile(tile), cells);
            }
        });
        space.count("copies into other tiles", 1);
        return writer.seal();
    }

    /** The same cells in a new file, without the writes that later ones have replaced. */
    StoredMatrix rewritten(Workspace workspace) {
        return new StoredMatrix(shape, copy(((TileLog) requireNonNull(origin)).tiling, workspace), space);
    }

    /** For a result of {@link #copyOf} that is no longer used: frees its disk space at once. */
    public void discard() {
        if (origin instanceof TileLog log) {
            log.file.close();
        }
        copies.forEach(copy -> copy.file.close());
    }
}
