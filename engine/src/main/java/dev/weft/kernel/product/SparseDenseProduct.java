package dev.weft.kernel.product;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.VectorSupport;
import java.util.Arrays;

/** Products of a sparse left operand with a dense right one. The target is contiguous and no operand is empty. */
public final class SparseDenseProduct {
    /** Cells of a dense operand that are read in the time that one entry takes. */
    private static final int WORK_PER_ENTRY = 6;

    /** Narrower rows are not worth a vector loop. */
    private static final int LEAST_VECTOR_COLS = 8;

    /** A wider row is better read in one piece. */
    private static final int MOST_THIN_COLS = 32;

    private static final int CHAINS = 4;

    private SparseDenseProduct() {}

    /** Overwrites {@code c} with {@code a} times {@code b}. */
    public static void multiply(SparseMatrix a, DenseMatrix b, DenseMatrix c, Workspace workspace) {
        DenseMatrix terms = b.cols() == 1 && a.entries() > b.rows() ? b.contiguous() : b;
        long work = work(a, b.cols()) + c.cells();
        if (terms.stride() == 1) {
            new SparseDots(a, terms, c).run(work, workspace);
            return;
        }
        Bands.forEach(a.rows(), 1, work, workspace, (first, count, own) -> {
            for (int row = first; row < first + count; row++) {
                own.poll();
                combineRows(a, row, terms, c.array(), c.offset() + row * c.cols());
            }
        });
    }

    /** Adds the transpose of {@code a} times {@code b} to {@code c}. */
    public static void addLeftTransposed(SparseMatrix a, DenseMatrix b, DenseMatrix c, Workspace workspace) {
        long work = work(a, b.cols());
        int parts = parts(a, b.cols());
        Strided target = Strided.of(c);
        if (parts > 1) {
            PartialProducts.add(
                    a.rows(),
                    parts,
                    target,
                    workspace,
                    (first, count, sum, own) -> spread(a, first, count, b, sum, own));
        } else if (b.cols() >= LEAST_VECTOR_COLS && Bands.repay(work, workspace)) {
            Bands.forEach(a.cols(), 1, work, workspace, (first, count, own) -> {
                for (int row = 0; row < a.rows(); row++) {
                    own.poll();
                    spreadRow(a, a.seek(row, first), a.seek(row, first + count), b, row, target);
                }
            });
        } else {
            spread(a, 0, a.rows(), b, target, workspace);
        }
    }

    /** Into how many {@link PartialProducts} it cuts the transpose of {@code a} times so many columns. */
    static int parts(SparseMatrix a, int cols) {
        return PartialProducts.count(a.rows(), work(a, cols), (long) a.cols() * cols);
    }

    private static long work(SparseMatrix a, int cols) {
        return (long) a.entries() * (WORK_PER_ENTRY + cols) + a.rows();
    }

    /** Whether a row of so many cells goes through registers, a tile's width at a time. */
    private static boolean isThin(int cols) {
        return VectorSupport.servesProducts() && cols >= ProductLoops.LANES && cols <= MOST_THIN_COLS;
    }

    /** Sets the cells of {@code c} from {@code cAt} on to a row of {@code a} times {@code b}. */
    static void combineRows(SparseMatrix a, int row, DenseMatrix b, double[] c, int cAt) {
        if (isThin(b.cols()) && a.start(row) != a.end(row)) {
            for (int col = 0, cols; col != b.cols(); col += cols) {
                cols = TiledProduct.nextWidth(b.cols() - col, ProductLoops.TILE_COLS);
                ThinLoops.gather(
                        cols,
                        a.values(),
                        a.columns(),
                        a.start(row),
                        a.end(row),
                        b.array(),
                        b.offset() + col,
                        b.stride(),
                        c,
                        cAt + col);
            }
            return;
        }
        if (b.cols() < LEAST_VECTOR_COLS) {
            for (int col = 0; col < b.cols(); col += CHAINS) {
                combineFourColumns(a, row, b, col, c, cAt);
            }
            return;
        }
        Arrays.fill(c, cAt, cAt + b.cols(), 0);
        for (int entry = a.start(row), end = a.end(row); entry < end; entry++) {
            addScaled(b.cols(), a.values()[entry], b.array(), b.offset() + a.columns()[entry] * b.stride(), c, cAt);
        }
    }

    /** Keeps the sums in registers. Past the edge, the last column is repeated. */
    private static void combineFourColumns(SparseMatrix a, int row, DenseMatrix b, int col, double[] c, int cAt) {
        int col1 = Math.min(col + 1, b.cols() - 1);
        int col2 = Math.min(col + 2, b.cols() - 1);
        int col3 = Math.min(col + 3, b.cols() - 1);
        double[] terms = b.array();
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        for (int entry = a.start(row), end = a.end(row); entry != end; entry++) {
            double weight = a.values()[entry];
            int at = b.offset() + a.columns()[entry] * b.stride();
            sum0 = MultiplyAdd.of(weight, terms[at + col], sum0);
            sum1 = MultiplyAdd.of(weight, terms[at + col1], sum1);
            sum2 = MultiplyAdd.of(weight, terms[at + col2], sum2);
            sum3 = MultiplyAdd.of(weight, terms[at + col3], sum3);
        }
        c[cAt + col] = sum0;
        c[cAt + col1] = sum1;
        c[cAt + col2] = sum2;
        c[cAt + col3] = sum3;
    }

    private static void spread(SparseMatrix a, int first, int count, DenseMatrix b, Strided c, Workspace workspace) {
        if (b.cols() == 1) {
            Stretches.inOrder(
                    first,
                    first + count,
                    workspace,
                    (from, until) -> scatterRows(a, from, until, b, c.array(), c.offset()));
        } else {
            for (int row = first; row < first + count; row++) {
                workspace.poll();
                spreadRow(a, a.start(row), a.end(row), b, row, c);
            }
        }
    }

    private static void scatterRows(
            SparseMatrix a, int first, int until, DenseMatrix factors, double[] sums, int sumsAt) {
        int[] columns = a.columns();
        for (int row = first; row != until; row++) {
            double factor = factors.get(row, 0);
            if (factor == 0) {
                continue;
            }
            if (a.isUnitRow(row)) {
                for (int entry = a.start(row), end = a.end(row); entry != end; entry++) {
                    sums[sumsAt + columns[entry]] += factor;
                }
            } else {
                scatter(a.values(), columns, a.start(row), a.end(row), factor, sums, sumsAt);
            }
        }
    }

    /** Adds a multiple of some entries to a dense row. */
    static void scatter(double[] values, int[] columns, int start, int end, double factor, double[] sums, int sumsAt) {
        for (int entry = start; entry != end; entry++) {
            int at = sumsAt + columns[entry];
            sums[at] = MultiplyAdd.of(values[entry], factor, sums[at]);
        }
    }

    /** Adds multiples of one row of {@code b} to the rows of {@code c} that some entries name. */
    static void spreadRow(SparseMatrix a, int start, int end, DenseMatrix b, int row, Strided c) {
        int bAt = b.offset() + row * b.stride();
        if (isThin(b.cols()) && start != end) {
            for (int col = 0, cols; col != b.cols(); col += cols) {
                cols = TiledProduct.nextWidth(b.cols() - col, ProductLoops.TILE_COLS);
                ThinLoops.scatter(
                        cols,
                        a.values(),
                        a.columns(),
                        start,
                        end,
                        b.array(),
                        bAt + col,
                        c.array(),
                        c.at(0, col),
                        c.rowStep());
            }
            return;
        }
        for (int entry = start; entry < end; entry++) {
            addScaled(b.cols(), a.values()[entry], b.array(), bAt, c.array(), c.at(a.columns()[entry], 0));
        }
    }

    private static void addScaled(int cols, double weight, double[] b, int bAt, double[] c, int cAt) {
        int done = 0;
        if (cols >= LEAST_VECTOR_COLS && VectorSupport.servesProducts()) {
            done = cols - cols % ProductLoops.LANES;
            ProductLoops.addScaled(done, weight, b, bAt, c, cAt);
        }
        // Ending on != spares these few cells the set-up of a counted loop.
        for (int col = done; col != cols; col++) {
            c[cAt + col] = MultiplyAdd.of(weight, b[bAt + col], c[cAt + col]);
        }
    }
}
