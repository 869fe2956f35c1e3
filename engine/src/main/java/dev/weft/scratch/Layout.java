package dev.weft.scratch;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.Tiles;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** One way in which a matrix lies outside the heap, in tiles. Any thread may ask. */
abstract class Layout {
    final Tiles tiles;

    /** Those that the {@link TileCache} holds. */
    final AtomicReferenceArray<@Nullable Matrix> cached;

    Layout(Tiles tiles) {
        this.tiles = tiles;
        this.cached = new AtomicReferenceArray<>(count());
    }

    final int count() {
        return (int) tiles.count();
    }

    /** Dense or sparse. It is not changed afterwards. */
    abstract Matrix load(int tile);
}
