package dev.weft.io.coordinate;

import dev.weft.io.file.DataPath;

/** What a format makes of a cell that it lists again. */
public interface Repeats {
    /** The cell's value from now on. */
    double merge(int row, int col, double earlier, double later);

    static Repeats sum() {
        return (row, col, earlier, later) -> earlier + later;
    }

    /** A cell may be listed again, but not with another value. */
    static Repeats mustAgree(DataPath source) {
        return (row, col, earlier, later) -> {
            if (Double.compare(earlier, later) != 0) {
                throw source.error(
                        "the cell in row " + (row + 1) + ", column " + (col + 1) + " is given twice, as " + earlier
                                + " and as " + later,
                        "keep one of the two, or add them up");
            }
            return later;
        };
    }
}
