package dev.weft.exec.shared;

import dev.weft.runtime.Span;

/** A shared matrix whose single cells compiled code can reach without boxing. They count from 0, and are within it. */
public interface CellView {
    double readCell(int row, int col, Span site);

    void writeCell(int row, int col, double value, Span site);
}
