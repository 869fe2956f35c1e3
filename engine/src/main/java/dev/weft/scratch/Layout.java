package dev.weft.scratch;

import dev.weft.data.Region;
import dev.weft.data.matrix.Matrix;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One way in which a matrix lies outside the heap: tiles that cover it, numbered in bands of rows. Any thread may ask. */
abstract class Layout {
    /** Those that the {@link TileCache} holds. */
    final AtomicReferenceArray<@Nullable Matrix> cached;

    Layout(int tiles) {
        this.cached = new AtomicReferenceArray<>(tiles);
    }

    final int tiles() {
        return cached.length();
    }

    abstract int tileAt(int row, int col);

    abstract Region region(int tile);

    /** Ascending. */
    abstract List<Integer> touching(Region region);

    /** Dense or sparse. It is not changed afterwards. */
    abstract Matrix load(int tile);

    /** How many cells have to be loaded for a region. */
    final long cellsFor(Region region) {
        Region first = region(tileAt(region.row(), region.col()));
        return first.hull(region(tileAt(region.row() + region.rows() - 1, region.col() + region.cols() - 1)))
                .cells();
    }
}
