package dev.weft.data.matrix;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compressed rows: row r holds the entries from {@code start(r)} up to {@code end(r)}, by ascending column.
 *
 * <p>Rows need not follow one another in the arrays, and each may have room to grow, so the owner can write a cell in
 * nearly constant time. One that would shift much of a long row waits in {@link PendingCells} until rows are next read.
 * A slice of whole rows is a view. The only zero that may be stored is -0.0, so that an assigned cell keeps its bits.
 */
public final class SparseMatrix extends Matrix {

    private static final int WIDEST_PENDING_WRITE = 64;

    /** Cells are sorted in once they number one in this many entries, which repays a pass over all. */
    private static final int ENTRIES_PER_PENDING_CELL = 16;

    private int[] starts;
    /** Until a row is replaced this is {@code starts} itself, read one place further on. */
    private int[] ends;

    private int firstEnd;
    private boolean[] unitRows;
    private int firstRow;

    /** Where each row's room ends. Null until rows are written, and then the first row is at 0 in all these tables. */
    private int @Nullable [] limits;

    /** Only the owner sets it, so readers of a matrix that has never had any pay for no synchronisation. */
    private @Nullable PendingCells pending;

    private int[] columns;
    private double[] values;
    private int used;
    private int entries;

    /** Whether each row starts where the one above it ends. */
    private boolean packed;

    /** Threads may miscount, which changes only when the copy is made. */
    private int products;

    private volatile @Nullable InterleavedRows interleaved;

    private SparseMatrix(int rows, int cols, int[] pointers, int[] columns, double[] values, boolean[] unitRows) {
        super(rows, cols);
        this.starts = pointers;
        this.ends = pointers;
        this.firstEnd = 1;
        this.columns = columns;
        this.values = values;
        this.used = columns.length;
        this.packed = true;
        this.unitRows = unitRows;
        this.entries = pointers[rows] - pointers[0];
    }

    /** Shares the storage of a matrix that has no pending cells, from one of its rows on. */
    private SparseMatrix(int rows, int cols, SparseMatrix base, int top, int entries) {
        super(rows, cols);
        this.starts = base.starts;
        this.ends = base.ends;
        this.firstRow = base.firstRow + top;
        this.firstEnd = base.firstEnd + top;
        this.columns = base.columns;
        this.values = base.values;
        this.used = columns.length;
        this.packed = base.packed;
        this.unitRows = base.unitRows;
        this.entries = entries;
    }

    /** Takes over arrays in the classic form, where row r is {@code pointers[r]} up to {@code pointers[r + 1]}. */
    public static SparseMatrix ofCompressedRows(int rows, int cols, int[] pointers, int[] columns, double[] values) {
        boolean[] unitRows = new boolean[rows];
        for (int r = 0; r < rows; r++) {
            unitRows[r] = areOnes(values, pointers[r], pointers[r + 1]);
        }
        return new SparseMatrix(rows, cols, pointers, columns, values, unitRows);
    }

    /** As {@link #ofCompressedRows}, for values that the caller knows to be all 1. */
    public static SparseMatrix ofOnes(int rows, int cols, int[] pointers, int[] columns, double[] ones) {
        boolean[] unitRows = new boolean[rows];
        Arrays.fill(unitRows, true);
        return new SparseMatrix(rows, cols, pointers, columns, ones, unitRows);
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
        settle();
        return unitRows[firstRow + row];
    }

    public int start(int row) {
        settle();
        return starts[firstRow + row];
    }

    public int end(int row) {
        settle();
        return ends[firstEnd + row];
    }

    public int[] columns() {
        settle();
        return columns;
    }

    public double[] values() {
        settle();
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
        settle();
        return search(row, col);
    }

    private int search(int row, int col) {
        int found = Arrays.binarySearch(columns, starts[firstRow + row], ends[firstEnd + row], col);
        return found < 0 ? -found - 1 : found;
    }

    @Override
    public double get(int row, int col) {
        PendingCells written = pending;
        if (written == null || written.isEmpty()) {
            return getFromRow(row, col);
        }
        synchronized (written) {
            if (written.countRead() > written.size()) {
                settle();
            }
            Double cell = written.get(row, col);
            return cell != null ? cell : getFromRow(row, col);
        }
    }

    private double getFromRow(int row, int col) {
        int entry = search(row, col);
        return entry < ends[firstEnd + row] && columns[entry] == col ? values[entry] : 0;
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
        if (region.cells() == 1) {
            return DenseMatrix.ofCell(get(region.row(), region.col()));
        }
        if (region.cols() == cols()) {
            settle();
            return new SparseMatrix(region.rows(), cols(), this, region.row(), entriesIn(region.row(), region.rows()))
                    .inBestFormat();
        }
        return extract(region, 0).inBestFormat();
    }

    /** Leaves pending cells aside. */
    private int entriesIn(int top, int count) {
        if (packed && count > 0) {
            return ends[firstEnd + top + count - 1] - starts[firstRow + top];
        }
        int sum = 0;
        for (int r = top; r < top + count; r++) {
            sum += ends[firstEnd + r] - starts[firstRow + r];
        }
        return sum;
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
        if (limits == null) {
            copyRowTables(rows(), rows());
        }
        if (products > 0) {
            products = 0;
            interleaved = null;
        }
        for (int r = 0; r < cells.rows(); r++) {
            if (shouldWait(row + r, col, cells, r)) {
                for (int c = 0; c < cells.cols(); c++) {
                    putPending(row + r, col + c, cells.get(r, c));
                }
            } else {
                settle();
                entries += replaceInRow(row + r, col, cells, r);
            }
        }
        return inBestFormat();
    }

    /**
     * This matrix with further parts below it or, if the shape is wider, to its right. The result fills the room behind
     * this one's entries, so only one may be made of a matrix.
     */
    public SparseMatrix extended(int rows, int cols, List<Matrix> parts) {
        settle();
        boolean sideways = cols > cols();
        SparseMatrix result = new SparseMatrix(rows, cols, this, 0, entries);
        result.used = used;
        result.limits = limits;
        if (limits == null || sideways || rows > limits.length) {
            result.copyRowTables(rows(), sideways ? rows : withRoom(rows));
        }
        int top = sideways ? 0 : rows();
        int left = sideways ? cols() : 0;
        for (Matrix part : parts) {
            SparseMatrix cells = part.toSparse();
            for (int r = 0; r < cells.rows(); r++) {
                if (cells.end(r) > cells.start(r)) {
                    result.entries += result.replaceInRow(top + r, left, cells, r);
                }
            }
            top += sideways ? 0 : part.rows();
            left += sideways ? part.cols() : 0;
        }
        return result;
    }

    /** Gives this matrix tables of its own, in which the rows after those that are kept are empty. */
    private void copyRowTables(int kept, int length) {
        MemoryGuard.charge(13L * length);
        starts = resized(starts, firstRow, kept, length);
        ends = resized(ends, firstEnd, kept, length);
        limits = resized(limits != null ? limits : ends, 0, kept, length);
        boolean[] units = new boolean[length];
        System.arraycopy(unitRows, firstRow, units, 0, kept);
        Arrays.fill(units, kept, length, true);
        unitRows = units;
        firstRow = 0;
        firstEnd = 0;
        packed = false;
    }

    private static int[] resized(int[] table, int from, int count, int length) {
        int[] copy = new int[length];
        System.arraycopy(table, from, copy, 0, count);
        return copy;
    }

    private boolean shouldWait(int row, int col, SparseMatrix source, int sourceRow) {
        if (source.cols() > WIDEST_PENDING_WRITE) {
            return false;
        }
        if (pending != null && !pending.isEmpty()) {
            return true;
        }
        if (ends[row] - starts[row] < Threshold.PENDING_CELLS.size()) {
            return false;
        }
        int after = search(row, col + source.cols());
        return after - search(row, col) != source.end(sourceRow) - source.start(sourceRow)
                && Threshold.PENDING_CELLS.isReachedBy(ends[row] - after);
    }

    private void putPending(int row, int col, double value) {
        if (pending == null) {
            pending = new PendingCells(cols());
        }
        Double earlier = pending.get(row, col);
        long old = Double.doubleToRawLongBits(earlier != null ? earlier : getFromRow(row, col));
        long bits = Double.doubleToRawLongBits(value);
        if (bits != old) {
            pending.put(row, col, value);
            entries += (bits == 0 ? 0 : 1) - (old == 0 ? 0 : 1);
        }
        if (pending.size() > entries / ENTRIES_PER_PENDING_CELL) {
            settle();
        }
    }

    /** Sorts any pending cells into their rows. */
    private void settle() {
        PendingCells written = pending;
        if (written != null && !written.isEmpty()) {
            sortIn(written);
        }
    }

    private void sortIn(PendingCells written) {
        synchronized (written) {
            long[] places = written.places();
            for (int from = 0, until = 0; from < places.length; from = until) {
                int row = (int) (places[from] / cols());
                while (until < places.length && places[until] / cols() == row) {
                    until++;
                }
                sortIntoRow(row, Arrays.copyOfRange(places, from, until), written);
            }
            written.clear();
        }
    }

    /** Merges a row's pending cells with the entries between the first and the last of them. */
    private void sortIntoRow(int row, long[] places, PendingCells written) {
        int left = (int) (places[0] % cols());
        int right = (int) (places[places.length - 1] % cols()) + 1;
        int entry = search(row, left);
        int end = search(row, right);
        Builder merged = new Builder(1, right - left, (long) end - entry + places.length);
        for (long place : places) {
            int col = (int) (place % cols());
            for (; entry < end && columns[entry] <= col; entry++) {
                merged.add(0, columns[entry] - left, columns[entry] == col ? 0 : values[entry]);
            }
            merged.add(0, col - left, requireNonNull(written.get(row, col)));
        }
        replaceInRow(row, left, merged.build(), 0);
    }

    /** Returns how many more entries the row has then. */
    private int replaceInRow(int row, int col, SparseMatrix source, int sourceRow) {
        int kept = search(row, col) - starts[row];
        int tail = ends[row] - search(row, col + source.cols());
        int first = source.start(sourceRow);
        int added = source.end(sourceRow) - first;
        int oldLength = ends[row] - starts[row];
        int length = kept + added + tail;
        if (length > requireNonNull(limits)[row] - starts[row]) {
            makeRoom(row, withRoom(length));
        }
        int start = starts[row];
        if (length != oldLength) {
            move(start + oldLength - tail, start + kept + added, tail);
        }
        for (int i = 0; i < added; i++) {
            columns[start + kept + i] = source.columns[first + i] + col;
            values[start + kept + i] = source.values[first + i];
        }
        ends[row] = start + length;
        unitRows[row] &= source.isUnitRow(sourceRow);
        return length - oldLength;
    }

    private static int withRoom(int length) {
        return (int) Math.min(MAX_STORED, length + length / 4L);
    }

    /** Moves a row to the end, if the arrays have that much room there. */
    private void makeRoom(int row, int room) {
        if (room > columns.length - used) {
            layOutAgain(row, room);
            return;
        }
        int length = ends[row] - starts[row];
        move(starts[row], used, length);
        starts[row] = used;
        ends[row] = used + length;
        used += room;
        requireNonNull(limits)[row] = used;
    }

    private void move(int from, int to, int count) {
        System.arraycopy(columns, from, columns, to, count);
        System.arraycopy(values, from, values, to, count);
    }

    /** Closes the gaps that moved rows left, and makes room behind each row and at the end, which repays this pass. */
    private void layOutAgain(int growing, int room) {
        long needed = (long) entriesIn(0, rows()) - entriesIn(growing, 1) + room;
        int capacity = capacity(needed, needed * 3 / 4 + rows());
        boolean hasSpare = capacity >= needed + needed / 4;
        MemoryGuard.charge(12L * capacity);
        int[] newColumns = new int[capacity];
        double[] newValues = new double[capacity];
        // The matrix that this one extends may still be using the tables.
        copyRowTables(rows(), starts.length);
        used = 0;
        for (int r = 0; r < rows(); r++) {
            int length = ends[r] - starts[r];
            System.arraycopy(columns, starts[r], newColumns, used, length);
            System.arraycopy(values, starts[r], newValues, used, length);
            starts[r] = used;
            ends[r] = used + length;
            used += r == growing ? room : hasSpare ? withRoom(length) : length;
            requireNonNull(limits)[r] = used;
        }
        columns = newColumns;
        values = newValues;
    }

    private static int capacity(long needed, long spare) {
        if (needed > MAX_STORED) {
            throw new ScriptError(
                    "a sparse matrix is past the limit of " + MAX_STORED + " non-zeros", "work on it in blocks");
        }
        return (int) Math.min(MAX_STORED, needed + spare);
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
    @SuppressWarnings("ReferenceEquality")
    public boolean sharesStorageWith(Matrix other) {
        return other instanceof SparseMatrix sparse
                && (sparse == this || sparse.starts == starts || sparse.values == values);
    }

    @Override
    public boolean isSameView(Matrix other) {
        return other instanceof SparseMatrix sparse
                && sparse.starts == starts
                && sparse.values == values
                && sparse.firstRow == firstRow
                && sparse.rows() == rows()
                && sparse.cols() == cols();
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

        /** Adds a row of matrices that stand side by side. */
        public void addRow(int row, List<? extends Matrix> parts, int partRow) {
            int left = 0;
            for (Matrix part : parts) {
                if (part instanceof SparseMatrix sparse) {
                    for (int entry = sparse.start(partRow); entry < sparse.end(partRow); entry++) {
                        add(row, left + sparse.columns[entry], sparse.values[entry]);
                    }
                } else {
                    for (int c = 0; c < part.cols(); c++) {
                        add(row, left + c, part.get(partRow, c));
                    }
                }
                left += part.cols();
            }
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
            columns = Arrays.copyOf(columns, capacity((long) size + more, size + 8L));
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
