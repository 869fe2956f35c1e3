package dev.weft.kernel.product;

import static dev.weft.kernel.product.ProductLoops.DOT_LANES;
import static dev.weft.kernel.product.ProductLoops.DOT_ROWS;
import static dev.weft.kernel.product.ProductLoops.STRIP_COLS;

import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.strip.LineStatistics;
import dev.weft.runtime.Threshold;
import java.util.Arrays;

/** Dense products with a vector, on one thread. They read the matrix once, along its rows. */
final class VectorProducts {
    /** Shorter rows are not worth folding lanes for. */
    static final int LEAST_DOT_DEPTH = 16;

    private static final int DOT_GROUPS = 32;

    /** After the running sums of a block of rows come the last factors, with zeros for the terms that overlap. */
    private static final int LAST_FACTORS_AT = DOT_GROUPS * DOT_ROWS * DOT_LANES;

    /** Rows whose strips are all taken before the next rows', while the cache lines that they share are at hand. */
    private static final int STRIP_DEPTH = 64;

    /** Long enough for the workspace to keep. */
    private static final int LEAST_SUMS = 256;

    private VectorProducts() {}

    /** Adds the dot product of each row of {@code a} with the column {@code x} to the contiguous column {@code c}. */
    static void addDots(Strided a, Strided x, Strided c, Workspace workspace) {
        if (a.cols() < LEAST_DOT_DEPTH) {
            if (a.colStep() == 1) {
                ScalarProduct.addShortDots(a, x, c, workspace);
            } else {
                ScalarProduct.add(a, x, c);
            }
            return;
        }
        ProductWarmUp.Dots.ensure();
        Strided row = contiguousRow(x.transposed(), workspace);
        Strided rows = a.rows() == 1 ? contiguousRow(a, workspace) : a;
        double[] lanes = workspace.take(LAST_FACTORS_AT + DOT_LANES);
        int lastTerms = (a.cols() - 1) % DOT_LANES + 1;
        Arrays.fill(lanes, LAST_FACTORS_AT, lanes.length, 0);
        System.arraycopy(row.array(), row.at(0, a.cols() - lastTerms), lanes, lanes.length - lastTerms, lastTerms);
        // The rows of one group lie a quarter of the matrix apart: four plain streams, which the prefetcher follows.
        int gap = a.rows() / DOT_ROWS;
        for (int first = 0; first < gap; first += DOT_GROUPS) {
            workspace.poll();
            addDots(rows, first, Math.min(DOT_GROUPS, gap - first), DOT_ROWS, gap, row, lanes, c);
        }
        if (gap * DOT_ROWS < a.rows()) {
            addDots(rows, gap * DOT_ROWS, 1, a.rows() % DOT_ROWS, 1, row, lanes, c);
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

    /** For {@code count} rows from {@code first} on, in each of some streams that start {@code gap} rows apart. */
    private static void addDots(
            Strided a, int first, int count, int streams, int gap, Strided x, double[] lanes, Strided c) {
        for (int lane = 0; lane != DOT_LANES; lane += Math.min(DOT_LANES, ProductLoops.LANES)) {
            ProductLoops.dots(
                    count,
                    a.rowStep(),
                    streams,
                    a.cols(),
                    a.array(),
                    a.at(first, lane),
                    gap * a.rowStep(),
                    x.array(),
                    x.offset() + lane,
                    lanes,
                    LAST_FACTORS_AT + lane,
                    lanes,
                    lane);
        }
        for (int stream = 0; stream != streams; stream++) {
            foldLanes(a, first + stream * gap, count, x, lanes, stream * DOT_LANES, c);
        }
    }

    private static void foldLanes(Strided a, int first, int count, Strided x, double[] lanes, int lanesAt, Strided c) {
        double[] sums = c.array();
        int sumsAt = c.offset() + first;
        for (int r = 0; r < count; r++) {
            double dot = LineStatistics.sumOfLanes(lanes, lanesAt + r * DOT_ROWS * DOT_LANES);
            // An infinite cell among the overlapping terms has met a zero, so a NaN may be false.
            sums[sumsAt + r] += Double.isNaN(dot) ? chainedDot(a, first + r, x) : dot;
        }
    }

    private static double chainedDot(Strided a, int row, Strided x) {
        double dot = 0;
        for (int k = 0; k < a.cols() && !Double.isNaN(dot); k++) {
            dot = Math.fma(a.array()[a.at(row, k)], x.array()[x.at(0, k)], dot);
        }
        return dot;
    }

    /**
     * Adds each row of {@code b}, times its cell of the row {@code weights}, to the contiguous row {@code c}. The last
     * strip runs past the edge of {@code b} into spare sums; rows for which it would leave the array go cell by cell.
     */
    static void addWeightedRows(Strided weights, Strided b, Strided c, Workspace workspace) {
        int width = ((b.cols() - 1) / STRIP_COLS + 1) * STRIP_COLS;
        int room = b.array().length - b.offset() - width;
        boolean small = !Threshold.VECTOR_PRODUCT.isReachedBy((long) b.rows() * b.cols());
        int stripRows = small || room < 0 ? 0 : Math.min(b.rows(), room / b.rowStep() + 1);
        if (stripRows > 0) {
            ProductWarmUp.Strip.ensure();
            double[] sums = workspace.take(Math.max(width, LEAST_SUMS));
            System.arraycopy(c.array(), c.offset(), sums, 0, b.cols());
            for (int k = 0; k < stripRows; k += STRIP_DEPTH) {
                workspace.poll();
                addStrips(weights, b, k, Math.min(STRIP_DEPTH, stripRows - k), sums);
            }
            System.arraycopy(sums, 0, c.array(), c.offset(), b.cols());
            workspace.recycle(sums);
        }
        int rest = b.rows() - stripRows;
        ScalarProduct.add(weights.colRange(stripRows, rest), b.rowRange(stripRows, rest), c);
    }

    private static void addStrips(Strided weights, Strided b, int k, int depth, double[] sums) {
        for (int col = 0; col < b.cols(); col += STRIP_COLS) {
            ProductLoops.strip(
                    depth,
                    weights.array(),
                    weights.at(0, k),
                    weights.colStep(),
                    b.array(),
                    b.at(k, col),
                    b.rowStep(),
                    sums,
                    col);
        }
    }
}
