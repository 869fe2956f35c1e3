package dev.weft.scratch;

import dev.weft.data.Matrix;
import dev.weft.data.Region;
import dev.weft.io.IndexedFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The splits of the file from which a matrix was read. */
final class SplitLayout extends Layout {
    final IndexedFile file;
    private final ScratchSpace space;
    private final AtomicLong loads = new AtomicLong();

    SplitLayout(IndexedFile file, ScratchSpace space) {
        super(file.index().splits().size());
        this.file = file;
        this.space = space;
    }

    /** How often its text has been parsed, in passes over the whole file. */
    long passesOverText() {
        return file.index().isText() ? loads.get() / tiles() : 0;
    }

    @Override
    int tileAt(int row, int col) {
        return file.index().splitAt(row, col);
    }

    @Override
    Region region(int tile) {
        return file.index().splits().get(tile).region();
    }

    @Override
    List<Integer> touching(Region region) {
        return file.index().touching(region);
    }

    @Override
    Matrix load(int tile) {
        loads.incrementAndGet();
        space.count("file splits parsed", 1);
        return file.load(tile);
    }
}
