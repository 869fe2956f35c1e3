package dev.weft.kernel;

import static dev.weft.kernel.ProductLoops.DOT_LANES;
import static dev.weft.kernel.ProductLoops.DOT_ROWS;

/** Dense products with a vector, on one thread. They read the matrix once, along its rows. */
final class VectorProducts {
    /** Shorter rows are not worth folding lanes for. */
    private static final int LEAST_DOT_DEPTH = 16;

    private static final int DOT_BLOCK_ROWS = 32;

    /** Rows whose strips are all taken before the next rows', while the cache lines that they share are at hand. */
    private static final int STRIP_DEPTH = 64;

    private VectorProducts() {}

    /** Adds the dot product of each row of {@code a} with the column {@code x} to the contiguous column {@code c}. */
    static void addDots(Strided a, Strided x, Strided c, Workspace workspace) {
        if (a.cols() < LEAST_DOT_DEPTH) {
            ScalarProduct.add(x.transposed(), a.transposed(), c.transposed());
            return;
        }
        Strided row = contiguousRow(x.transposed(), workspace);
        Strided rows = a.rows() == 1 ? contiguousRow(a, workspace) : a;
        double[] lanes = workspace.take(DOT_BLOCK_ROWS * DOT_LANES);
        for (int first = 0; first < a.rows(); first += DOT_BLOCK_ROWS) {
            int count = Math.min(DOT_BLOCK_ROWS, a.rows() - first);
            sumLanes(rows, first, count, row, lanes);
            foldLanes(rows, first, count, row, lanes, c);
        }
        workspace.recycle(lanes);
        recycleCopy(rows, a, workspace);
        recycleCopy(row, x, workspace);
    }

    private static Strided contiguousRow(Strided row, Workspace workspace) {
        if (row.colStep() == 1) {
            return row;
        }
        Strided copy = Strided.over(1, row.cols(), workspace.take(row.cols()));
        row.copyTo(copy);
        return copy;
    }

    private static void recycleCopy(Strided used, Strided original, Workspace workspace) {
        if (used.array() != original.array()) {
            workspace.recycle(used.array());
        }
    }

    private static void sumLanes(Strided a, int first, int count, Strided x, double[] lanes) {
        int depth = a.cols() - a.cols() % DOT_LANES;
        for (int r = 0; r < count; r += DOT_ROWS) {
            for (int lane = 0; lane < DOT_LANES; lane += ProductLoops.LANES) {
                ProductLoops.dots(Math.min(DOT_ROWS, count - r), depth, a.array(), a.at(first + r, lane), a.rowStep(),
                        x.array(), x.offset() + lane, lanes, r * DOT_LANES + lane);
            }
        }
    }

    private static void foldLanes(Strided a, int first, int count, Strided x, double[] lanes, Strided c) {
        double[] sums = c.array();
        int sumsAt = c.offset() + first;
        for (int r = 0; r < count; r++) {
            int at = r * DOT_LANES;
            sums[sumsAt + r] += ((lanes[at] + lanes[at + 4]) + (lanes[at + 2] + lanes[at + 6]))
                    + ((lanes[at + 1] + lanes[at + 5]) + (lanes[at + 3] + lanes[at + 7]));
        }
        double[] terms = a.array();
        for (int k = a.cols() - a.cols() % DOT_LANES; k < a.cols(); k++) {
            double factor = x.array()[x.offset() + k];
            int at = a.at(first, k);
            for (int r = 0; r < count; r++, at += a.rowStep()) {
                sums[sumsAt + r] = Math.fma(terms[at], factor, sums[sumsAt + r]);
            }
        }
    }

    /** Adds each row of {@code b}, times its cell of the row {@code weights}, to the contiguous row {@code c}. */
    static void addWeightedRows(Strided weights, Strided b, Strided c) {
        if (b.cols() < ProductLoops.LANES) {
            ScalarProduct.add(weights, b, c);
            return;
        }
        for (int k = 0; k < b.rows(); k += STRIP_DEPTH) {
            addStrips(weights, b, c, k, Math.min(STRIP_DEPTH, b.rows() - k));
        }
    }

    private static void addStrips(Strided weights, Strided b, Strided c, int k, int depth) {
        int col = 0;
        while (col < b.cols()) {
            int cols = ProductLoops.nextWidth(b.cols() - col, ProductLoops.STRIP_COLS);
            ProductLoops.strip(cols, depth, weights.array(), weights.at(0, k), weights.colStep(),
                    b.array(), b.at(k, col), b.rowStep(), c.array(), c.offset() + col);
            col += cols;
        }
    }
}
