package dev.weft.kernel.cellwise;

import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares a long column with a long row by sorting the row, in time that follows the matches and not the cells. */
final class OuterComparison {

    /** The row's values in ascending order, NaN last. */
    private final double[] sorted;

    private final BinaryOp op;

    private OuterComparison(BinaryOp op, Matrix row) {
        this.op = op;
        this.sorted = new double[row.cols()];
        for (int c = 0; c < sorted.length; c++) {
            sorted[c] = unsigned(row.get(0, c));
        }
        Arrays.sort(sorted);
    }

    /** Whether this is an outer comparison, and large enough that its result may be sparse. */
    static boolean applies(BinaryOp op, Shape left, Shape result) {
        return op.isComparison()
                && left.cols() < result.cols()
                && Threshold.SORTED_COMPARISON.isReachedBy(result.cells());
    }

    /** Null if the result would be dense. */
    static @Nullable SparseMatrix of(BinaryOp op, Matrix column, Matrix row) {
        OuterComparison comparison = new OuterComparison(op, row);
        long matches = 0;
        for (int r = 0; r < column.rows(); r++) {
            int[] runs = comparison.matchingRuns(column.get(r, 0));
            for (int run = 0; run < runs.length; run += 2) {
                matches += runs[run + 1] - runs[run];
            }
        }
        boolean isSparse = matches <= Matrix.MAX_STORED && Matrix.prefersSparse(column.rows(), row.cols(), matches);
        return isSparse ? comparison.build(column, row, matches) : null;
    }

    private SparseMatrix build(Matrix column, Matrix row, long matches) {
        int[] origins = new int[sorted.length];
        int[] placed = new int[sorted.length];
        for (int c = 0; c < sorted.length; c++) {
            int first = rank(row.get(0, c), 0);
            origins[first + placed[first]++] = c;
        }
        SparseMatrix.Builder builder = new SparseMatrix.Builder(column.rows(), sorted.length, matches);
        int[] found = new int[sorted.length];
        for (int r = 0; r < column.rows(); r++) {
            int[] runs = matchingRuns(column.get(r, 0));
            int count = 0;
            for (int run = 0; run < runs.length; run += 2) {
                System.arraycopy(origins, runs[run], found, count, runs[run + 1] - runs[run]);
                count += runs[run + 1] - runs[run];
            }
            Arrays.sort(found, 0, count);
            for (int i = 0; i < count; i++) {
                builder.add(r, found[i], 1);
            }
        }
        return builder.build();
    }

    /** The start and the end of the smaller, equal, greater and NaN values; a run that does not match is empty. */
    private int[] matchingRuns(double value) {
        int numbers = rank(Double.NaN, 0);
        int smaller = rank(value, 0);
        int notGreater = Math.min(numbers, rank(value, 1));
        int[] runs = {0, smaller, smaller, notGreater, notGreater, numbers, numbers, sorted.length};
        for (int run = 0; run < runs.length; run += 2) {
            if (runs[run] < runs[run + 1] && op.apply(value, sorted[runs[run]]) == 0) {
                runs[run + 1] = runs[run];
            }
        }
        return runs;
    }

    /** How many values are smaller than this one if the limit is 0, or no greater if it is 1. */
    private int rank(double value, int limit) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (Double.compare(sorted[middle], unsigned(value)) < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The two zeros are equal, so they must sort together. */
    private static double unsigned(double value) {
        return value + 0.0;
    }
}
