package dev.weft.io;

import dev.weft.data.Matrix;
import dev.weft.data.MatrixShape;
import java.util.concurrent.atomic.LongAdder;

/** Counts the cells of a matrix piece by piece, to learn how a read would store it. Any thread may add. */
final class Census {
    private final LongAdder nonZeros = new LongAdder();
    private final LongAdder stored = new LongAdder();

    void add(Matrix piece) {
        nonZeros.add(piece.countNonZeros());
        stored.add(piece.countStored());
    }

    MatrixShape shape(int rows, int cols) {
        return MatrixShape.inBestFormat(rows, cols, nonZeros.sum(), stored.sum());
    }
}
