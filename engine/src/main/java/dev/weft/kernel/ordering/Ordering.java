package dev.weft.kernel.ordering;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.CellRun;
import dev.weft.kernel.Stretches;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.reorganisation.Gathering;

/** Sorts rows, stably in both directions, with NaN above infinity. Columns count from 0. */
public final class Ordering {
    private static final int LEAST_SPARE_CANDIDATES = 12;

    private static final int MOST_INSERTED = 64;

    private Ordering() {}

    /** The sorted rows or, with {@code indexReturn}, their numbers from 1. Later columns break ties. */
    public static Matrix rows(
            Matrix target, int[] byColumns, boolean decreasing, boolean indexReturn, Workspace workspace) {
        RadixSort sort = inFirstOrder(target.rows());
        for (int i = byColumns.length - 1; i >= 0; i--) {
            sortBy(CellRun.ofColumn(target, byColumns[i]), decreasing, sort, workspace);
        }
        return result(target, sort.positions, target.rows(), indexReturn, workspace);
    }

    /** The first {@code k} rows of what {@link #rows} gives, or all if there are fewer. {@code byColumn} counts from 0. */
    public static Matrix firstRows(
            Matrix target, int byColumn, boolean decreasing, boolean indexReturn, int k, Workspace workspace) {
        int count = Math.min(k, target.rows());
        int[] positions =
                count == 0 ? new int[0] : leading(CellRun.ofColumn(target, byColumn), decreasing, count, workspace);
        return result(target, positions, count, indexReturn, workspace);
    }

    /** Keeps the best k in order, by insertion. Once there are k, few rows beat the last of them. */
    private static int[] leading(CellRun column, boolean decreasing, int k) {
        long[] keys = new long[k + 1];
        int[] positions = new int[k + 1];
        double sign = decreasing ? -1 : 1;
        double limit = Double.NaN;
        int size = 0;
        for (int row = 0; row < column.length(); row = nextBelow(column, row + 1, sign, limit)) {
            long key = keyOf(column.get(row), decreasing);
            int place = size;
            for (; place != 0 && key < keys[place - 1]; place--) {
                keys[place] = keys[place - 1];
                positions[place] = positions[place - 1];
            }
            keys[place] = key;
            positions[place] = row;
            size = Math.min(k, size + 1);
            limit = size == k ? sign * column.get(positions[k - 1]) : limit;
        }
        return positions;
    }

    /** For a k that is too large to insert into: whenever room runs out, sorts the candidates and keeps the best k. */
    private static int[] leading(CellRun column, boolean decreasing, int k, Workspace workspace) {
        if (k <= MOST_INSERTED) {
            return leading(column, decreasing, k);
        }
        int capacity = (int) Math.min(column.length(), 2L * k + LEAST_SPARE_CANDIDATES);
        RadixSort candidates = new RadixSort(capacity);
        double sign = decreasing ? -1 : 1;
        double limit = Double.NaN;
        int size = 0;
        for (int row = 0; row < column.length(); row = nextBelow(column, row + 1, sign, limit)) {
            if (size == capacity) {
                candidates.sort(size, workspace);
                size = k;
                limit = sign * column.get(candidates.positions[k - 1]);
            }
            candidates.keys[size] = keyOf(column.get(row), decreasing);
            candidates.positions[size++] = row;
        }
        candidates.sort(size, workspace);
        return candidates.positions;
    }

    /** NaN on either side stops the search too, and the sort settles its place. */
    private static int nextBelow(CellRun column, int from, double sign, double limit) {
        int length = column.length();
        for (int row = from; row < length; row++) {
            if (!(sign * column.get(row) >= limit)) {
                return row;
            }
        }
        return length;
    }

    public static RadixSort ascending(CellRun cells, Workspace workspace) {
        RadixSort sort = inFirstOrder(cells.length());
        sortBy(cells, false, sort, workspace);
        return sort;
    }

    private static RadixSort inFirstOrder(int count) {
        RadixSort sort = new RadixSort(count);
        for (int i = 0; i < count; i++) {
            sort.positions[i] = i;
        }
        return sort;
    }

    private static void sortBy(CellRun column, boolean decreasing, RadixSort sort, Workspace workspace) {
        Stretches.inOrder(
                0, column.length(), workspace, (from, until) -> loadKeys(column, decreasing, sort, from, until));
        sort.sort(column.length(), workspace);
    }

    private static void loadKeys(CellRun column, boolean decreasing, RadixSort sort, int from, int until) {
        for (int i = from; i < until; i++) {
            sort.keys[i] = keyOf(column.get(sort.positions[i]), decreasing);
        }
    }

    private static long keyOf(double value, boolean decreasing) {
        long key = RadixSort.keyOf(value);
        return decreasing ? ~key : key;
    }

    private static Matrix result(Matrix target, int[] positions, int count, boolean indexReturn, Workspace workspace) {
        if (!indexReturn) {
            return Gathering.rows(target, positions, count, workspace);
        }
        double[] numbers = workspace.take(count);
        for (int i = 0; i < count; i++) {
            numbers[i] = positions[i] + 1;
        }
        return DenseMatrix.column(numbers);
    }
}
