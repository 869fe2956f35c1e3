package dev.weft.kernel.product;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.InterleavedRows;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.MultiplyAdd;
import org.jspecify.annotations.Nullable;

/** A sparse matrix times a contiguous column. Each row is one chain of fused steps, in whichever layout it is read. */
final class SparseDots {
    private static final int GROUP = InterleavedRows.GROUP;

    private final SparseMatrix a;
    private final @Nullable InterleavedRows interleaved;
    private final double[] x;
    private final int xAt;
    private final double[] out;
    private final int outAt;

    SparseDots(SparseMatrix a, DenseMatrix x, DenseMatrix out) {
        this.a = a;
        this.interleaved = a.interleavedRows();
        this.x = x.array();
        this.xAt = x.offset();
        this.out = out.array();
        this.outAt = out.offset();
    }

    void run(long work, Workspace workspace) {
        Bands.forEach(
                a.rows(),
                InterleavedRows.WINDOW,
                work,
                workspace,
                (first, count, own) -> Stretches.inOrder(first, first + count, own, this::ofRows));
    }

    private void ofRows(int first, int until) {
        if (interleaved == null) {
            oneByOne(a, first, until, x, xAt, out, outAt);
        } else {
            inGroups(interleaved, first / GROUP, until / GROUP);
            oneByOne(a, until - until % GROUP, until, x, xAt, out, outAt);
        }
    }

    /** Rows are short, so their loops end on {@code !=}, which spares them the set-up of a counted loop. */
    private static void oneByOne(SparseMatrix a, int first, int until, double[] x, int xAt, double[] out, int outAt) {
        int[] columns = a.columns();
        for (int row = first; row != until; row++) {
            double sum = 0;
            if (a.isUnitRow(row)) {
                for (int entry = a.start(row), end = a.end(row); entry != end; entry++) {
                    sum += x[xAt + columns[entry]];
                }
            } else {
                sum = addTerms(a, a.start(row), a.end(row), x, xAt, sum);
            }
            out[outAt + row] = sum;
        }
    }

    private static double addTerms(SparseMatrix a, int start, int end, double[] x, int xAt, double sum) {
        double[] values = a.values();
        int[] columns = a.columns();
        for (int entry = start; entry != end; entry++) {
            sum = MultiplyAdd.of(values[entry], x[xAt + columns[entry]], sum);
        }
        return sum;
    }

    private void inGroups(InterleavedRows groups, int first, int until) {
        int[] columns = groups.columns;
        double[] values = groups.values;
        double[] x = this.x;
        int xAt = this.xAt;
        for (int group = first; group != until; group++) {
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            int end = groups.starts[group + 1];
            if (values == null) {
                for (int at = groups.starts[group]; at != end; at += GROUP) {
                    sum0 += x[xAt + columns[at]];
                    sum1 += x[xAt + columns[at + 1]];
                    sum2 += x[xAt + columns[at + 2]];
                    sum3 += x[xAt + columns[at + 3]];
                }
            } else {
                for (int at = groups.starts[group]; at != end; at += GROUP) {
                    sum0 = MultiplyAdd.of(values[at], x[xAt + columns[at]], sum0);
                    sum1 = MultiplyAdd.of(values[at + 1], x[xAt + columns[at + 1]], sum1);
                    sum2 = MultiplyAdd.of(values[at + 2], x[xAt + columns[at + 2]], sum2);
                    sum3 = MultiplyAdd.of(values[at + 3], x[xAt + columns[at + 3]], sum3);
                }
            }
            out[outAt + groups.rows[group * GROUP]] = sum0;
            out[outAt + groups.rows[group * GROUP + 1]] = sum1;
            out[outAt + groups.rows[group * GROUP + 2]] = sum2;
            out[outAt + groups.rows[group * GROUP + 3]] = sum3;
            if (groups.goesOn[group]) {
                finish(groups, group);
            }
        }
    }

    private void finish(InterleavedRows groups, int group) {
        int done = (groups.starts[group + 1] - groups.starts[group]) / GROUP;
        for (int position = group * GROUP; position != (group + 1) * GROUP; position++) {
            int row = groups.rows[position];
            out[outAt + row] = addTerms(a, a.start(row) + done, a.end(row), x, xAt, out[outAt + row]);
        }
    }
}
