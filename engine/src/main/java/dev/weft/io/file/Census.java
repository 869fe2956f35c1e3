package dev.weft.io.file;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;

/** Counts the cells of a matrix piece by piece, to learn how a read would store it. Any thread may add. */
public final class Census {
    private final LongAdder nonZeros = new LongAdder();
    private final LongAdder stored = new LongAdder();

    /** Loads the pieces on all free threads, and fails with the first that does. */
    public static Census of(int pieces, IntFunction<Matrix> loader, Workspace workspace) throws IOException {
        Census census = new Census();
        InParallel.forEach(workspace, pieces, piece -> census.add(loader.apply(piece)));
        return census;
    }

    public void add(Matrix piece) {
        nonZeros.add(piece.countNonZeros());
        stored.add(piece.countStored());
    }

    public Shape shape(int rows, int cols) {
        return Shape.inBestFormat(rows, cols, nonZeros.sum(), stored.sum());
    }
}
