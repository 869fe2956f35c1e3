package dev.weft.kernel;

import dev.weft.data.matrix.SparseMatrix;
import java.util.Arrays;

/** Sheds the empty columns of a sparse matrix, in time and memory that depend on its entries and not on its width. */
public final class UsedColumns {
    private UsedColumns() {}

    /** Whether a table with a place for each column would be larger than the matrix. */
    public static boolean areFew(SparseMatrix matrix) {
        return matrix.cols() > matrix.entries();
    }

    /** Those that hold a non-zero, ascending. */
    public static int[] of(SparseMatrix matrix) {
        int[] columns = new int[matrix.entries()];
        int size = 0;
        for (int row = 0; row < matrix.rows(); row++) {
            for (int entry = matrix.start(row), end = matrix.end(row); entry < end; entry++) {
                columns[size] = matrix.columns()[entry];
                size += matrix.values()[entry] != 0 ? 1 : 0;
            }
        }
        Arrays.sort(columns, 0, size);
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (distinct == 0 || columns[distinct - 1] != columns[i]) {
                columns[distinct++] = columns[i];
            }
        }
        return Arrays.copyOf(columns, distinct);
    }

    /** The matrix of the given columns, which ascend. */
    public static SparseMatrix keep(SparseMatrix matrix, int[] kept) {
        int[] numbers = areFew(matrix) ? null : new int[matrix.cols()];
        for (int i = 0; numbers != null && i < kept.length; i++) {
            numbers[kept[i]] = i + 1;
        }
        SparseMatrix.Builder builder =
                new SparseMatrix.Builder(matrix.rows(), kept.length, numbers == null ? matrix.entries() : 0);
        for (int row = 0; row < matrix.rows(); row++) {
            for (int entry = matrix.start(row); entry < matrix.end(row); entry++) {
                int old = matrix.columns()[entry];
                int column = numbers == null ? Arrays.binarySearch(kept, old) : numbers[old] - 1;
                if (column >= 0) {
                    builder.add(row, column, matrix.values()[entry]);
                }
            }
        }
        return builder.build();
    }
}
