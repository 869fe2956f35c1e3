package dev.weft.data.matrix;

import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import dev.weft.runtime.threads.MemoryGuard;

/** Doubles in two dimensions. Whether they are stored densely is a pure function of the operation and its inputs. */
public abstract sealed class Matrix extends Grid permits DenseMatrix, SparseMatrix, ExternalMatrix {
    /** In place of a side that is no int, which only an {@link ExternalMatrix} can have. */
    static final int TOO_LONG = -1;

    private static final int CELLS_PER_SPARSE_ENTRY = 8;

    /** A single row saves little memory, and its cells are slow to write. */
    private static final int CELLS_PER_ENTRY_OF_A_ROW = 64;

    private final int rows;
    private final int cols;

    Matrix(int rows, int cols) {
        this.rows = rows;
        this.cols = cols;
    }

    /** Whether a matrix of this size and number of non-zeros should be sparse. A column never is. */
    public static boolean prefersSparse(long rows, long cols, long nonZeros) {
        long cells = rows * cols;
        int cellsPerEntry = rows == 1 ? CELLS_PER_ENTRY_OF_A_ROW : CELLS_PER_SPARSE_ENTRY;
        return cells > MAX_STORED
                || (cols > 1 && Threshold.SPARSE_MATRIX.isReachedBy(cells) && nonZeros < cells / cellsPerEntry);
    }

    private static boolean areSparseZeros(int rows, int cols) {
        // A single row is yet more likely to be filled.
        long cells = rows == 1 ? cols / 2 : (long) rows * cols;
        return Threshold.SPARSE_ZEROS.isReachedBy(cells) && prefersSparse(rows, cols, 0);
    }

    public static Shape shapeOfZeros(int rows, int cols) {
        return new Shape(rows, cols, areSparseZeros(rows, cols) ? 0 : Shape.DENSE);
    }

    public static Matrix zeros(int rows, int cols) {
        return areSparseZeros(rows, cols)
                ? new SparseMatrix.Builder(rows, cols, 0).build()
                : DenseMatrix.allocate(rows, cols);
    }

    /** The length of a dense array for this shape, or an error if there can be none. */
    public static int denseLength(long rows, long cols) {
        if (rows > MAX_STORED || cols > MAX_STORED || rows * cols > MAX_STORED) {
            throw new ScriptError(
                    "a dense " + rows + " x " + cols + " matrix is past the limit of " + MAX_STORED + " cells",
                    "work on it in blocks, or keep most of its cells zero");
        }
        MemoryGuard.charge(rows * cols * Double.BYTES);
        return (int) (rows * cols);
    }

    @Override
    public final ValueType type() {
        return ValueType.MATRIX;
    }

    @Override
    public final long height() {
        return rows != TOO_LONG ? rows : ((ExternalMatrix) this).shape.height();
    }

    @Override
    public final long width() {
        return cols != TOO_LONG ? cols : ((ExternalMatrix) this).shape.width();
    }

    @Override
    public final int rows() {
        return rows != TOO_LONG ? rows : side(height());
    }

    @Override
    public final int cols() {
        return cols != TOO_LONG ? cols : side(width());
    }

    /** For messages and plans: where the cells lie. */
    public String place() {
        return "the heap";
    }

    /** This matrix if it is on the heap. Otherwise its cells there, which must not be changed, or an error if they cannot fit. */
    public Matrix onHeap() {
        return this;
    }

    /** How many cells it stores if it is sparse, or {@link Shape#DENSE}. */
    public long sparseEntries() {
        return Shape.DENSE;
    }

    public final boolean isSparse() {
        return sparseEntries() != Shape.DENSE;
    }

    public abstract double get(int row, int col);

    /** Copies {@code count} cells of a row, from {@code col} on. */
    public abstract void readRow(int row, int col, int count, double[] into, int at);

    /** This matrix if it is dense, else a dense copy. */
    public abstract DenseMatrix toDense();

    /** A copy of the cells, row after row. */
    public final double[] toArray() {
        return (this instanceof SparseMatrix ? toDense() : toDense().copy()).array();
    }

    /** This matrix if it is sparse, else a sparse copy. */
    public abstract SparseMatrix toSparse();

    public abstract long countNonZeros();

    /** How many cells it would store if it were sparse: the non-zeros, and those that hold -0.0. */
    public final long countStored() {
        return countStored(Long.MAX_VALUE);
    }

    /** Whether {@link #prefersSparse} holds for the cells that it would store. */
    public final boolean suitsSparse() {
        return prefersSparse(height(), width(), countStored(cells() / CELLS_PER_SPARSE_ENTRY));
    }

    /** As {@link #countStored()}, but it may stop at any count that is enough. */
    public final long countStored(long enough) {
        if (isSparse()) {
            return sparseEntries();
        }
        long count = 0;
        for (int r = 0; r < rows() && count < enough; r++) {
            for (int c = 0; c < cols(); c++) {
                count += Double.doubleToRawLongBits(get(r, c)) != 0 ? 1 : 0;
            }
        }
        return count;
    }

    /** Whether writing to one of the two could change the other. */
    public abstract boolean sharesStorageWith(Matrix other);

    /** Whether both are known to be views of the very same cells. */
    public boolean isSameView(Matrix other) {
        return this == other;
    }

    /** @throws ScriptError if the value is no matrix */
    public static Matrix operand(Value value, String operation) {
        if (value instanceof Matrix matrix) {
            return matrix;
        }
        throw new ScriptError(operation + " needs a matrix, but got " + value.describe(), "convert it with as.matrix");
    }

    /**
     * For the owner: overwrites cells with those of {@code source}, from the given corner.
     *
     * @param source must not share storage with this matrix
     * @return this matrix, or a dense one that replaces it
     */
    public abstract Matrix assign(int row, int col, Matrix source);

    @Override
    public abstract Matrix slice(Region region);

    @Override
    public abstract Matrix copy();
}
