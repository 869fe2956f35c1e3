package dev.weft.scratch;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.IndexedFile;
import dev.weft.io.file.SplitFile;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The splits of the file from which a matrix was read. */
final class SplitLayout extends Layout {
    /** Null if something else opens the file. */
    final @Nullable IndexedFile file;

    private final SplitFile index;
    private final IntFunction<Matrix> loader;
    private final ScratchSpace space;
    private final AtomicLong loads = new AtomicLong();

    SplitLayout(SplitFile index, IntFunction<Matrix> loader, @Nullable IndexedFile file, ScratchSpace space) {
        super(index);
        this.index = index;
        this.loader = loader;
        this.file = file;
        this.space = space;
    }

    /** How often its text has been parsed, in passes over the whole file. */
    long passesOverText() {
        return index.syntax().isText() ? loads.get() / count() : 0;
    }

    @Override
    Matrix load(int tile) {
        loads.incrementAndGet();
        space.count("file splits parsed", 1);
        return loader.apply(tile);
    }
}
