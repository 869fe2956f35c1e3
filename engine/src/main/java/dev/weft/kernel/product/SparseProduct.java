package dev.weft.kernel.product;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Strided;
import dev.weft.kernel.UsedColumns;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.runtime.ScriptError;
import java.util.Arrays;

/**
 * The product of two sparse matrices, row by row (Gustavson's algorithm). A first pass counts the cells that each row
 * reaches, which settles the format and gives every row its place, so that threads write straight into the result.
 */
public final class SparseProduct {
    /** Cells of a dense operand that are read in the time that one term takes. */
    private static final int WORK_PER_TERM = 8;

    /** Words of a bit set that are read in the time that sorting takes for one column. */
    private static final int WORDS_PER_SORTED_COLUMN = 16;

    private final SparseMatrix a;
    private final SparseMatrix b;
    private final long work;

    private SparseProduct(SparseMatrix a, SparseMatrix b) {
        this.a = a;
        this.b = b;
        this.work = WORK_PER_TERM * (a.entries() + (long) a.entries() * b.entries() / b.rows());
    }

    /** {@code a %*% t(b)}. The transpose gets a row only for each column of {@code b} that adds anything. */
    public static Matrix multiplyByTransposed(SparseMatrix a, SparseMatrix b, Workspace workspace) {
        int[] used = UsedColumns.areFew(b) ? UsedColumns.of(b) : null;
        if (used == null) {
            return multiply(a, Transposes.ofSparse(b), workspace);
        }
        int[] kept = used.length > 0 ? used : new int[1];
        return multiply(UsedColumns.keep(a, kept), Transposes.ofSparse(UsedColumns.keep(b, kept)), workspace);
    }

    /** For operands that fit, none of them empty. */
    public static Matrix multiply(SparseMatrix a, SparseMatrix b, Workspace workspace) {
        // Scratch rows are as long as b is wide, so a b with more columns than entries sheds its empty columns.
        int[] usedColumns = UsedColumns.areFew(b) ? UsedColumns.of(b) : null;
        SparseProduct product = new SparseProduct(a, usedColumns == null ? b : UsedColumns.keep(b, usedColumns));
        int[] pointers = new int[a.rows() + 1];
        Bands.forEach(
                a.rows(),
                1,
                product.work,
                workspace,
                (first, count, own) -> product.count(first, count, pointers, own));
        long reached = 0;
        for (int row = 1; row <= a.rows(); row++) {
            reached += pointers[row];
            pointers[row] = (int) reached;
        }
        if (!Matrix.prefersSparse(a.rows(), b.cols(), reached)) {
            DenseMatrix dense = new SparseProduct(a, b).toDense(workspace);
            return Matrix.prefersSparse(dense.rows(), dense.cols(), dense.countNonZeros()) ? dense.toSparse() : dense;
        }
        if (reached > Matrix.MAX_STORED) {
            throw new ScriptError(
                    "a product with " + reached + " non-zeros is past the limit of " + Matrix.MAX_STORED,
                    "work on it in blocks");
        }
        int[] columns = new int[(int) reached];
        double[] values = new double[columns.length];
        Bands.forEach(
                a.rows(),
                1,
                product.work,
                workspace,
                (first, count, own) -> product.fill(first, count, pointers, columns, values, own));
        dropZeros(pointers, columns, values);
        if (usedColumns != null) {
            for (int entry = 0; entry < pointers[a.rows()]; entry++) {
                columns[entry] = usedColumns[columns[entry]];
            }
        }
        return SparseMatrix.ofCompressedRows(a.rows(), b.cols(), pointers, columns, values);
    }

    private void count(int first, int count, int[] pointers, Workspace workspace) {
        int[] marks = new int[b.cols()];
        int[] reached = new int[b.cols()];
        for (int row = first; row < first + count; row++) {
            workspace.poll();
            pointers[row + 1] = reach(row, marks, reached, 0);
        }
    }

    private void fill(int first, int count, int[] pointers, int[] columns, double[] values, Workspace workspace) {
        int[] marks = new int[b.cols()];
        double[] sums = new double[b.cols()];
        long[] present = new long[(b.cols() - 1) / Long.SIZE + 1];
        for (int row = first; row < first + count; row++) {
            workspace.poll();
            int end = reach(row, marks, columns, pointers[row]);
            sort(columns, pointers[row], end, present);
            addRow(row, sums, 0);
            for (int entry = pointers[row]; entry < end; entry++) {
                values[entry] = sums[columns[entry]];
                sums[columns[entry]] = 0;
            }
        }
    }

    /** Sorts distinct columns, if there are enough of them by marking each in a set that starts and ends empty. */
    private static void sort(int[] columns, int from, int until, long[] present) {
        if (until - from < present.length / WORDS_PER_SORTED_COLUMN) {
            Arrays.sort(columns, from, until);
            return;
        }
        for (int entry = from; entry < until; entry++) {
            present[columns[entry] / Long.SIZE] |= 1L << (columns[entry] % Long.SIZE);
        }
        for (int word = 0, next = from; next < until; word++) {
            for (long bits = present[word]; bits != 0; bits &= bits - 1) {
                columns[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
            present[word] = 0;
        }
    }

    /** Lists the columns that a row of the result reaches, from {@code at} on, and returns the end of the list. */
    private int reach(int row, int[] marks, int[] reached, int at) {
        int[] columns = b.columns();
        int next = at;
        for (int factor = a.start(row); factor < a.end(row) && next - at < marks.length; factor++) {
            int k = a.columns()[factor];
            for (int entry = b.start(k), end = b.end(k); entry < end; entry++) {
                if (marks[columns[entry]] != row + 1) {
                    marks[columns[entry]] = row + 1;
                    reached[next++] = columns[entry];
                }
            }
        }
        return next;
    }

    private void addRow(int row, double[] sums, int sumsAt) {
        for (int factor = a.start(row); factor < a.end(row); factor++) {
            int k = a.columns()[factor];
            SparseDenseProduct.scatter(b.values(), b.columns(), b.start(k), b.end(k), a.values()[factor], sums, sumsAt);
        }
    }

    private DenseMatrix toDense(Workspace workspace) {
        DenseMatrix result = workspace.takeMatrix(a.rows(), b.cols());
        Bands.forEach(a.rows(), 1, work + result.cells(), workspace, (first, count, own) -> {
            Strided.of(result).rowRange(first, count).clear();
            for (int row = first; row < first + count; row++) {
                own.poll();
                addRow(row, result.array(), row * b.cols());
            }
        });
        return result;
    }

    /** Closes the gaps where terms cancelled. */
    private static void dropZeros(int[] pointers, int[] columns, double[] values) {
        int kept = 0;
        int entry = 0;
        for (int row = 1; row < pointers.length; row++) {
            for (; entry < pointers[row]; entry++) {
                if (values[entry] != 0) {
                    columns[kept] = columns[entry];
                    values[kept++] = values[entry];
                }
            }
            pointers[row] = kept;
        }
    }
}
