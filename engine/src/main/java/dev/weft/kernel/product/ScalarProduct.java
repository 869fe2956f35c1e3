package dev.weft.kernel.product;

import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;

/** Products too small or too narrow for vectors. Each cell is the same FMA chain as in a tile. */
final class ScalarProduct {

    private static final int CHAINS = 4;

    /** Few enough rows of {@code b} to stay in cache between one set of chains and the next. */
    private static final int BLOCK_DEPTH = 256;

    /** Few enough short rows to stay in the first cache. */
    private static final int BLOCK_ROWS = 128;

    private ScalarProduct() {}

    static void add(Strided a, Strided b, Strided c) {
        for (int k = 0; k < a.cols(); k += Math.min(BLOCK_DEPTH, a.cols() - k)) {
            int depth = Math.min(BLOCK_DEPTH, a.cols() - k);
            for (int row = 0; row < c.rows(); row++) {
                for (int col = 0; col < c.cols(); col += CHAINS) {
                    addChains(a, b, c, row, col, k, depth);
                }
            }
        }
    }

    /**
     * Adds the short rows of {@code a}, each times the column {@code x}, to the contiguous column {@code c}. It takes four
     * terms of many rows at a time, so that their factors stay in registers.
     */
    static void addShortDots(Strided a, Strided x, Strided c, Workspace workspace) {
        for (int row = 0, rows; row < a.rows(); row += rows) {
            workspace.poll();
            rows = Math.min(BLOCK_ROWS, a.rows() - row);
            int k = 0;
            for (; k + CHAINS <= a.cols(); k += CHAINS) {
                addFourTerms(a, x, c, row, rows, k);
            }
            for (; k < a.cols(); k++) {
                addTerm(a, x, c, row, rows, k);
            }
        }
    }

    private static void addFourTerms(Strided a, Strided x, Strided c, int row, int rows, int k) {
        double factor0 = x.array()[x.at(k, 0)];
        double factor1 = x.array()[x.at(k + 1, 0)];
        double factor2 = x.array()[x.at(k + 2, 0)];
        double factor3 = x.array()[x.at(k + 3, 0)];
        double[] cells = a.array();
        double[] sums = c.array();
        int step = a.rowStep();
        for (int i = c.offset() + row, end = i + rows, at = a.at(row, k); i != end; i++, at += step) {
            double sum = Math.fma(cells[at + 1], factor1, Math.fma(cells[at], factor0, sums[i]));
            sums[i] = Math.fma(cells[at + 3], factor3, Math.fma(cells[at + 2], factor2, sum));
        }
    }

    private static void addTerm(Strided a, Strided x, Strided c, int row, int rows, int k) {
        double factor = x.array()[x.at(k, 0)];
        double[] cells = a.array();
        double[] sums = c.array();
        int step = a.rowStep();
        for (int i = c.offset() + row, end = i + rows, at = a.at(row, k); i != end; i++, at += step) {
            sums[i] = Math.fma(cells[at], factor, sums[i]);
        }
    }

    /** Four cells of a row at once, which hides the latency of each; past the edge, the last cell is repeated. */
    private static void addChains(Strided a, Strided b, Strided c, int row, int col, int k, int depth) {
        int col1 = Math.min(col + 1, c.cols() - 1);
        int col2 = Math.min(col + 2, c.cols() - 1);
        int col3 = Math.min(col + 3, c.cols() - 1);
        double[] factors = a.array();
        double[] terms = b.array();
        double[] sums = c.array();
        double sum0 = sums[c.at(row, col)];
        double sum1 = sums[c.at(row, col1)];
        double sum2 = sums[c.at(row, col2)];
        double sum3 = sums[c.at(row, col3)];
        int aAt = a.at(row, k);
        int bAt = b.at(k, 0);
        for (int end = aAt + depth * a.colStep(); aAt != end; aAt += a.colStep(), bAt += b.rowStep()) {
            double factor = factors[aAt];
            sum0 = Math.fma(factor, terms[bAt + col * b.colStep()], sum0);
            sum1 = Math.fma(factor, terms[bAt + col1 * b.colStep()], sum1);
            sum2 = Math.fma(factor, terms[bAt + col2 * b.colStep()], sum2);
            sum3 = Math.fma(factor, terms[bAt + col3 * b.colStep()], sum3);
        }
        sums[c.at(row, col)] = sum0;
        sums[c.at(row, col1)] = sum1;
        sums[c.at(row, col2)] = sum2;
        sums[c.at(row, col3)] = sum3;
    }
}
