package dev.weft.io.coordinate;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InParallel;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the cells that the chunks of a file list, in memory or, if they may and must, in a {@link CellSpill}. */
public final class ListedCells {

    private static final int BYTES_PER_LISTED_CELL = 16;

    private final DataPath source;
    private final Repeats repeats;
    private final Workspace workspace;
    private final @Nullable CellSpill spill;
    private final List<CellList> lists = new ArrayList<>();
    private long entries;
    private boolean spilling;

    public ListedCells(DataPath source, Repeats repeats, Workspace workspace, @Nullable CellSpill spill) {
        this.source = source;
        this.repeats = repeats;
        this.workspace = workspace;
        this.spill = spill;
    }

    /** If not, {@link #parse} hands on nothing before it has parsed every chunk. */
    boolean maySpill() {
        return spill != null;
    }

    /** Parses chunks on all free threads, and hands on what they hold in order. */
    <T> void parse(int chunks, InParallel.Step<T> parser, Consumer<T> receiver) throws IOException {
        if (spill != null) {
            InParallel.inBatches(workspace, chunks, parser, receiver);
            return;
        }
        for (T parsed : InParallel.map(workspace, chunks, parser)) {
            workspace.poll();
            receiver.accept(parsed);
        }
    }

    void add(CellList cells, int rows, int cols) {
        lists.add(cells);
        entries += cells.size();
        if (spill == null) {
            return;
        }
        double bytes = Shape.inBestFormat(rows, cols, entries, entries).bytes();
        if (!spilling && bytes + (double) entries * BYTES_PER_LISTED_CELL > spill.mostBytes()) {
            spilling = true;
            spill.begin(rows, cols);
        }
        if (spilling) {
            lists.forEach(list -> list.forEach(spill::cell));
            lists.clear();
        }
    }

    Matrix toMatrix(int rows, int cols) throws IOException {
        return spill != null && spilling
                ? spill.finish(repeats)
                : CellList.toMatrix(lists, rows, cols, repeats, source, workspace);
    }
}
