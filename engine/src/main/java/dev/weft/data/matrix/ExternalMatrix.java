package dev.weft.data.matrix;

import dev.weft.data.Region;
import dev.weft.runtime.ScriptError;

/**
 * A read-only matrix of any size, whose cells lie in a {@link Storage} and load on demand. Each slice is dense or sparse
 * exactly as that of the whole matrix would be, however the storage keeps it.
 *
 * <p>Kernels do not take one. They get a slice of it, or what {@link #onHeap} gives.
 */
public final class ExternalMatrix extends Matrix {
    final Shape shape;
    private final Storage storage;

    public ExternalMatrix(Shape shape, Storage storage) {
        super(sideOrTooLong(shape.height()), sideOrTooLong(shape.width()));
        this.shape = shape;
        this.storage = storage;
    }

    private static int sideOrTooLong(long length) {
        return length > MAX_STORED ? TOO_LONG : (int) length;
    }

    /** Stands for a matrix whose cells do not matter. They read as zeros. */
    public static ExternalMatrix blank(Shape shape) {
        return new ExternalMatrix(shape, region -> Matrix.zeros(region.rows(), region.cols()));
    }

    public Storage storage() {
        return storage;
    }

    @Override
    public String place() {
        return storage.place();
    }

    @Override
    public long sparseEntries() {
        return shape.sparseEntries();
    }

    @Override
    public Matrix slice(Region region) {
        Matrix slice = storage.slice(region);
        return isSparse() && prefersSparse(region.height(), region.width(), 0)
                ? slice.toSparse().inBestFormat()
                : slice.toDense();
    }

    @Override
    public Matrix onHeap() {
        if (Math.max(height(), width()) > MAX_STORED || (isSparse() ? sparseEntries() : cells()) > MAX_STORED) {
            throw new ScriptError(
                    "this needs all of " + describe() + " in memory, where the limit is " + MAX_STORED
                            + " rows, columns or stored cells; it lies in " + place(),
                    "work on it in blocks, as in X[from:to, ]");
        }
        Matrix whole = storage.whole(shape);
        return isSparse() ? whole.toSparse() : whole.toDense();
    }

    @Override
    public double get(int row, int col) {
        return storage.cell(row, col);
    }

    @Override
    public void readRow(int row, int col, int count, double[] into, int at) {
        storage.slice(new Region(row, col, 1, count)).readRow(0, 0, count, into, at);
    }

    @Override
    public DenseMatrix toDense() {
        return storage.slice(shape.whole()).toDense();
    }

    @Override
    public SparseMatrix toSparse() {
        return storage.slice(shape.whole()).toSparse();
    }

    @Override
    public long countNonZeros() {
        return (isSparse() ? toSparse() : toDense()).countNonZeros();
    }

    @Override
    public boolean sharesStorageWith(Matrix other) {
        return storage.givesViews();
    }

    @Override
    public Matrix assign(int row, int col, Matrix cells) {
        return copy().assign(row, col, cells);
    }

    @Override
    public Matrix copy() {
        return (isSparse() ? toSparse() : toDense()).copy();
    }

    /** Its storage accounts for what is in memory. */
    @Override
    public long bytes() {
        return 0;
    }
}
