package dev.weft.io.coordinate;

import dev.weft.data.matrix.Matrix;
import java.io.IOException;

/** Takes the cells of a file that lists them in any order, once they have proved too many for memory. */
public interface CellSpill {
    /** What the cells and the matrix that is made of them may take in memory. */
    long mostBytes();

    void begin(int rows, int cols);

    void cell(int row, int col, double value);

    Matrix finish(Repeats repeats) throws IOException;
}
