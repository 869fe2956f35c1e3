package dev.weft.data;

import dev.weft.runtime.MemoryGuard;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Compressed rows: row r holds the entries from {@code start(r)} up to {@code end(r)}, by ascending column.
 *
 * <p>Rows need not follow one another in the arrays, so the owner can replace one in time proportional to its length.
 * A slice of whole rows is a view. The only zero that may be stored is -0.0, so that an assigned cell keeps its bits.
 */
public final class SparseMatrix extends Matrix {

    private final int[] starts;
    /** Until a row is replaced this is {@code starts} itself, read one place further on. */
    private int[] ends;

    private int firstEnd;
    private final boolean[] unitRows;
    private final int firstRow;

    private int[] columns;
    private double[] values;
    private int used;
    private int entries;

    /** Whether each row starts where the one above it ends. */
    private boolean packed;

    /** Threads may miscount, which changes only when the copy is made. */
    private int products;

    private volatile @Nullable InterleavedRows interleaved;

    private SparseMatrix(
            int rows,
            int cols,
            int[] starts,
            int[] ends,
            int firstRow,
            int[] columns,
            double[] values,
            boolean packed,
            boolean[] unitRows) {
        super(rows, cols);
        this.starts = starts;
        this.ends = ends;
        this.firstRow = firstRow;
        this.firstEnd = ends == starts ? firstRow + 1 : firstRow;
        this.columns = columns;
        this.values = values;
        this.used = columns.length;
        this.packed = packed;
        this.unitRows = unitRows;
        if (packed && rows > 0) {
            entries = end(rows - 1) - start(0);
        }
        for (int r = 0; r < rows && !packed; r++) {
            entries += end(r) - start(r);
        }
    }

    /** Takes over arrays in the classic form, where row r is {@code pointers[r]} up to {@code pointers[r + 1]}. */
    public static SparseMatrix ofCompressedRows(int rows, int cols, int[] pointers, int[] columns, double[] values) {
        boolean[] unitRows = new boolean[rows];
        for (int r = 0; r < rows; r++) {
            unitRows[r] = areOnes(values, pointers[r], pointers[r + 1]);
        }
        return new SparseMatrix(rows, cols, pointers, pointers, 0, columns, values, true, unitRows);
    }

    /** As {@link #ofCompressedRows}, for values that the caller knows to be all 1. */
    public static SparseMatrix ofOnes(int rows, int cols, int[] pointers, int[] columns, double[] ones) {
        boolean[] unitRows = new boolean[rows];
        Arrays.fill(unitRows, true);
        return new SparseMatrix(rows, cols, pointers, pointers, 0, columns, ones, true, unitRows);
    }

    public static SparseMatrix empty(int rows, int cols) {
        MemoryGuard.charge(9L * rows);
        return ofOnes(rows, cols, new int[rows + 1], new int[0], new double[0]);
    }

    private static boolean areOnes(double[] values, int from, int until) {
        int entry = from;
        while (entry != until && values[entry] == 1) {
            entry++;
        }
        return entry == until;
    }

    /** True only if every entry of the row is 1, as in graphs and indicators. A product then reads a third of the bytes. */
    public boolean isUnitRow(int row) {
        return unitRows[firstRow + row];
    }

    public int start(int row) {
        return starts[firstRow + row];
    }

    public int end(int row) {
        return ends[firstEnd + row];
    }

    public int[] columns() {
        return columns;
    }

    public double[] values() {
        return values;
    }

    /** Each call counts as a product. Null until there have been several since the last change, or if it would not pay. */
    public @Nullable InterleavedRows interleavedRows() {
        if (products < Threshold.INTERLEAVED_ROWS.size() && Threshold.INTERLEAVED_ROWS.isReachedBy(++products)) {
            interleaved = InterleavedRows.of(this);
        }
        return interleaved;
    }

    /** How many cells are stored. */
    public int entries() {
        return entries;
    }

    @Override
    public long sparseEntries() {
        return entries;
    }

    /** This matrix, or a dense copy if {@link Matrix#prefersSparse} says so. */
    public Matrix inBestFormat() {
        return prefersSparse(rows(), cols(), entries) ? this : toDense();
    }

    /** This matrix if each row's entries follow those of the row above, else a copy where they do. */
    public SparseMatrix packed() {
        return packed ? this : copy();
    }

    /** The stored cells in row order, as a column that may be a view. */
    public DenseMatrix storedCells() {
        SparseMatrix source = packed();
        return new DenseMatrix(entries, 1, source.values, rows() == 0 ? 0 : source.start(0), 1);
    }

    /** A new matrix with other numbers for {@link #storedCells}, less any zeros among them. Takes over the array. */
    public SparseMatrix withStoredCells(double[] cells) {
        int[] pointers = new int[rows() + 1];
        int[] kept = new int[entries];
        int size = 0;
        for (int r = 0, next = 0; r < rows(); r++) {
            for (int entry = start(r), end = end(r); entry < end; entry++) {
                double cell = cells[next++];
                kept[size] = columns[entry];
                cells[size] = cell;
                size += cell != 0 ? 1 : 0;
            }
            pointers[r + 1] = size;
        }
        return ofCompressedRows(
                rows(),
                cols(),
                pointers,
                size == entries ? kept : Arrays.copyOf(kept, size),
                size == cells.length ? cells : Arrays.copyOf(cells, size));
    }

    /** The first entry of a row at or right of a column. */
    public int seek(int row, int col) {
        int found = Arrays.binarySearch(columns, start(row), end(row), col);
        return found < 0 ? -found - 1 : found;
    }

    @Override
    public double get(int row, int col) {
        int entry = seek(row, col);
        return entry < end(row) && columns[entry] == col ? values[entry] : 0;
    }

    @Override
    public void readRow(int row, int col, int count, double[] into, int at) {
        Arrays.fill(into, at, at + count, 0);
        for (int entry = seek(row, col), end = end(row); entry < end && columns[entry] < col + count; entry++) {
            into[at + columns[entry] - col] = values[entry];
        }
    }

    @Override
    public Matrix slice(Region region) {
        if (region.cols() == cols()) {
            return new SparseMatrix(
                            region.rows(),
                            cols(),
                            starts,
                            ends,
                            firstRow + region.row(),
                            columns,
                            values,
                            packed,
                            unitRows)
                    .inBestFormat();
        }
        return extract(region, 0).inBestFormat();
    }

    @Override
    public SparseMatrix copy() {
        return extract(new Region(0, 0, rows(), cols()), entries);
    }

    private SparseMatrix extract(Region region, int expectedEntries) {
        Builder builder = new Builder(region.rows(), region.cols(), expectedEntries);
        for (int r = 0; r < region.rows(); r++) {
            int end = seek(region.row() + r, region.col() + region.cols());
            for (int entry = seek(region.row() + r, region.col()); entry < end; entry++) {
                builder.add(r, columns[entry] - region.col(), values[entry]);
            }
        }
        return builder.build();
    }

    @Override
    public Matrix assign(int row, int col, Matrix source) {
        SparseMatrix cells = source.toSparse();
        if (ends == starts) {
            ends = Arrays.copyOfRange(starts, 1, starts.length);
            firstEnd = firstRow;
        }
        if (products > 0) {
            products = 0;
            interleaved = null;
        }
        for (int r = 0; r < cells.rows(); r++) {
            replaceInRow(row + r, col, cells, r);
        }
        return inBestFormat();
    }

    private void replaceInRow(int row, int col, SparseMatrix source, int sourceRow) {
        int kept = seek(row, col) - start(row);
        int tail = end(row) - seek(row, col + source.cols());
        int added = source.end(sourceRow) - source.start(sourceRow);
        int oldLength = end(row) - start(row);
        int length = kept + added + tail;
        if (length > oldLength) {
            reserve(length);
        }
        int oldStart = start(row);
        boolean moves = length > oldLength && end(row) != used;
        int start = moves ? used : oldStart;
        if (moves) {
            move(oldStart, start, kept);
        }
        move(oldStart + oldLength - tail, start + kept + added, tail);
        for (int i = 0; i < added; i++) {
            columns[start + kept + i] = source.columns[source.start(sourceRow) + i] + col;
            values[start + kept + i] = source.values[source.start(sourceRow) + i];
        }
        starts[firstRow + row] = start;
        ends[firstEnd + row] = start + length;
        used = Math.max(used, start + length);
        entries += length - oldLength;
        packed = false;
        unitRows[firstRow + row] &= source.isUnitRow(sourceRow);
    }

    private void move(int from, int to, int count) {
        System.arraycopy(columns, from, columns, to, count);
        System.arraycopy(values, from, values, to, count);
    }

    /** Makes room at the end, closing the gaps that moved rows left. The slack repays the pass over all rows. */
    private void reserve(int count) {
        if (count <= columns.length - used) {
            return;
        }
        int capacity = grownCapacity((long) entries + count, rows());
        int[] newColumns = new int[capacity];
        double[] newValues = new double[capacity];
        used = 0;
        for (int r = 0; r < rows(); r++) {
            int length = end(r) - start(r);
            System.arraycopy(columns, start(r), newColumns, used, length);
            System.arraycopy(values, start(r), newValues, used, length);
            starts[firstRow + r] = used;
            used += length;
            ends[firstEnd + r] = used;
        }
        columns = newColumns;
        values = newValues;
    }

    private static int grownCapacity(long needed, int slack) {
        if (needed > MAX_STORED) {
            throw new ScriptError(
                    "a sparse matrix is past the limit of " + MAX_STORED + " non-zeros", "work on it in blocks");
        }
        return (int) Math.min(MAX_STORED, 2 * needed + slack);
    }

    @Override
    public DenseMatrix toDense() {
        DenseMatrix dense = DenseMatrix.allocate(rows(), cols());
        for (int r = 0; r < rows(); r++) {
            for (int entry = start(r); entry < end(r); entry++) {
                dense.set(r, columns[entry], values[entry]);
            }
        }
        return dense;
    }

    @Override
    public SparseMatrix toSparse() {
        return this;
    }

    @Override
    public long countNonZeros() {
        long count = 0;
        for (int r = 0; r < rows(); r++) {
            for (int entry = start(r); entry < end(r); entry++) {
                count += values[entry] != 0 ? 1 : 0;
            }
        }
        return count;
    }

    @Override
    public boolean sharesStorageWith(Matrix other) {
        return other instanceof SparseMatrix sparse && (sparse.starts == starts || sparse.values == values);
    }

    @Override
    public long bytes() {
        return (long) entries * (Double.BYTES + Integer.BYTES) + 2L * Integer.BYTES * rows();
    }

    /** Collects cells by ascending row and, within a row, by ascending column. */
    public static final class Builder {
        private final int rows;
        private final int cols;
        private final int[] pointers;
        private int[] columns;
        private double[] values;
        private int size;

        public Builder(int rows, int cols, long expectedEntries) {
            this.rows = rows;
            this.cols = cols;
            MemoryGuard.charge(4L * rows + 12 * Math.min(MAX_STORED, expectedEntries));
            this.pointers = new int[rows + 1];
            this.columns = new int[(int) Math.min(MAX_STORED, expectedEntries)];
            this.values = new double[columns.length];
        }

        /** Skips 0.0. */
        public void add(int row, int col, double value) {
            if (Double.doubleToRawLongBits(value) == 0) {
                return;
            }
            if (size == columns.length) {
                grow(1);
            }
            columns[size] = col;
            values[size++] = value;
            pointers[row + 1]++;
        }

        /** Adds all the rows of a matrix as wide as this one, from a row on. */
        public void addRows(int top, SparseMatrix part) {
            SparseMatrix source = part.packed();
            if (source.entries > columns.length - size) {
                grow(source.entries);
            }
            int first = source.rows() == 0 ? 0 : source.start(0);
            System.arraycopy(source.columns, first, columns, size, source.entries);
            System.arraycopy(source.values, first, values, size, source.entries);
            size += source.entries;
            for (int r = 0; r < source.rows(); r++) {
                pointers[top + r + 1] = source.end(r) - source.start(r);
            }
        }

        private void grow(int more) {
            MemoryGuard.charge(24L * size);
            columns = Arrays.copyOf(columns, grownCapacity((long) size + more, 8));
            values = Arrays.copyOf(values, columns.length);
        }

        public SparseMatrix build() {
            for (int r = 0; r < rows; r++) {
                pointers[r + 1] += pointers[r];
            }
            return ofCompressedRows(rows, cols, pointers, columns, values);
        }
    }
}
