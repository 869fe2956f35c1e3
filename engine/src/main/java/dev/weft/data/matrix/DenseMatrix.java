package dev.weft.data.matrix;

import dev.weft.data.Region;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cells in row order: cell (r, c) is {@code array()[offset() + r * stride() + c]}. A slice is a view. */
public final class DenseMatrix extends Matrix {
    private final double[] array;
    private final int offset;
    private final int stride;

    public DenseMatrix(int rows, int cols, double[] array) {
        this(rows, cols, array, 0, cols);
    }

    public DenseMatrix(int rows, int cols, double[] array, int offset, int stride) {
        super(rows, cols);
        this.array = array;
        this.offset = offset;
        this.stride = rows <= 1 ? cols : stride;
    }

    /** Filled with zeros. */
    public static DenseMatrix allocate(int rows, int cols) {
        return new DenseMatrix(rows, cols, new double[denseLength(rows, cols)]);
    }

    public static DenseMatrix ofCell(double value) {
        return new DenseMatrix(1, 1, new double[] {value});
    }

    public static DenseMatrix column(double... values) {
        return new DenseMatrix(values.length, 1, values);
    }

    public double[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    public int stride() {
        return stride;
    }

    /** Whether the cells follow one another from {@link #offset} without gaps. */
    public boolean isContiguous() {
        return stride == cols();
    }

    /** This matrix if it is contiguous, else a copy that is. */
    public DenseMatrix contiguous() {
        return isContiguous() ? this : copy();
    }

    @Override
    public double get(int row, int col) {
        return array[offset + row * stride + col];
    }

    /** For the owner. */
    public void set(int row, int col, double value) {
        array[offset + row * stride + col] = value;
    }

    /** For the owner of a contiguous matrix. */
    public void fill(double value) {
        Arrays.fill(array, offset, offset + rows() * cols(), value);
    }

    @Override
    public void readRow(int row, int col, int count, double[] into, int at) {
        System.arraycopy(array, offset + row * stride + col, into, at, count);
    }

    @Override
    public DenseMatrix slice(Region region) {
        return new DenseMatrix(
                region.rows(), region.cols(), array, offset + region.row() * stride + region.col(), stride);
    }

    @Override
    public DenseMatrix copy() {
        if (isContiguous()) {
            return new DenseMatrix(
                    rows(), cols(), Arrays.copyOfRange(array, offset, offset + denseLength(rows(), cols())));
        }
        return allocate(rows(), cols()).assign(0, 0, this);
    }

    @Override
    public DenseMatrix assign(int row, int col, Matrix source) {
        int at = offset + row * stride + col;
        int width = source.cols();
        if (source instanceof DenseMatrix dense && dense.isContiguous() && width == stride) {
            System.arraycopy(dense.array, dense.offset, array, at, dense.rows() * width);
        } else if (source instanceof DenseMatrix dense && width == 1) {
            for (int r = 0; r < dense.rows(); r++) {
                array[at + r * stride] = dense.array[dense.offset + r * dense.stride];
            }
        } else {
            for (int r = 0; r < source.rows(); r++) {
                source.readRow(r, 0, width, array, at + r * stride);
            }
        }
        return this;
    }

    @Override
    public DenseMatrix toDense() {
        return this;
    }

    @Override
    public SparseMatrix toSparse() {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(rows(), cols(), countNonZeros());
        for (int r = 0; r < rows(); r++) {
            addRow(r, builder);
        }
        return builder.build();
    }

    /** A sparse copy, made in one pass, or null if it would store more than so many cells. */
    public @Nullable SparseMatrix toSparse(long mostEntries) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(rows(), cols(), mostEntries / 8);
        long entries = 0;
        for (int r = 0; r < rows() && entries <= mostEntries; r++) {
            entries += addRow(r, builder);
        }
        return entries <= mostEntries ? builder.build() : null;
    }

    /** Returns how many cells that has stored. */
    private int addRow(int row, SparseMatrix.Builder builder) {
        double[] cells = array();
        int start = offset() + row * stride();
        int end = start + cols();
        int stored = 0;
        for (int at = nextStored(cells, start, end); at < end; at = nextStored(cells, at + 1, end)) {
            builder.add(row, at - start, cells[at]);
            stored++;
        }
        return stored;
    }

    private static int nextStored(double[] cells, int from, int until) {
        int at = from;
        while (at < until && Double.doubleToRawLongBits(cells[at]) == 0) {
            at++;
        }
        return at;
    }

    @Override
    public long countNonZeros() {
        long count = 0;
        for (int r = 0; r < rows(); r++) {
            for (int c = 0; c < cols(); c++) {
                count += get(r, c) != 0 ? 1 : 0;
            }
        }
        return count;
    }

    @Override
    public boolean sharesStorageWith(Matrix other) {
        return other instanceof DenseMatrix dense && dense.array == array;
    }

    @Override
    public boolean isSameView(Matrix other) {
        return other instanceof DenseMatrix dense
                && dense.array == array
                && dense.offset == offset
                && dense.stride == stride
                && dense.rows() == rows()
                && dense.cols() == cols();
    }

    @Override
    public long bytes() {
        return cells() * Double.BYTES;
    }
}
