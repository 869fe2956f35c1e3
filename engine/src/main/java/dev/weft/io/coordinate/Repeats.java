package dev.weft.io.coordinate;

import dev.weft.io.file.DataPath;

/** What a format makes of a cell that it lists again. */
public interface Repeats {
    /** The cell's value from now on. */
    double merge(int row, int col, double earlier, double later);

    /** As {@link #merge}, but a cell that holds 0.0 counts as not listed yet. */
    default double enter(int row, int col, double held, double given) {
        return Double.doubleToRawLongBits(held) == 0 ? given : merge(row, col, held, given);
    }

    default double mergeAll(int row, int col, double[] values, int from, int until) {
        double cell = 0;
        for (int i = from; i < until; i++) {
            cell = enter(row, col, cell, values[i]);
        }
        return cell;
    }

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
