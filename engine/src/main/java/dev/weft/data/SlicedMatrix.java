package dev.weft.data;

/**
 * A read-only matrix whose slices load on demand. Each slice is dense or sparse exactly as that of the whole matrix
 * would be, however the source stores it.
 *
 * <p>Kernels do not take one. It stands only for a variable that is used through subscripts and its sizes alone.
 */
public final class SlicedMatrix extends Matrix {
    private final long sparseEntries;
    private final SliceSource source;

    public SlicedMatrix(MatrixShape shape, SliceSource source) {
        super(shape.rows(), shape.cols());
        this.sparseEntries = shape.sparseEntries();
        this.source = source;
    }

    /** Stands for a matrix whose cells do not matter. They read as zeros. */
    public static SlicedMatrix blank(MatrixShape shape) {
        return new SlicedMatrix(shape, region -> Matrix.zeros(region.rows(), region.cols()));
    }

    public SliceSource source() {
        return source;
    }

    @Override
    public long sparseEntries() {
        return sparseEntries;
    }

    @Override
    public Matrix slice(Region region) {
        Matrix slice = source.slice(region);
        return isSparse() && prefersSparse(region.rows(), region.cols(), 0)
                ? slice.toSparse().inBestFormat()
                : slice.toDense();
    }

    /** All the cells, which the source may share. */
    public Matrix whole() {
        return isSparse() ? toSparse() : toDense();
    }

    @Override
    public double get(int row, int col) {
        return source.cell(row, col);
    }

    @Override
    public void readRow(int row, int col, int count, double[] into, int at) {
        source.slice(new Region(row, col, 1, count)).readRow(0, 0, count, into, at);
    }

    @Override
    public DenseMatrix toDense() {
        return source.slice(new Region(0, 0, rows(), cols())).toDense();
    }

    @Override
    public SparseMatrix toSparse() {
        return source.slice(new Region(0, 0, rows(), cols())).toSparse();
    }

    @Override
    public long countNonZeros() {
        return whole().countNonZeros();
    }

    /** Any slice may be a view of what the source keeps. */
    @Override
    public boolean sharesStorageWith(Matrix other) {
        return true;
    }

    @Override
    public Matrix assign(int row, int col, Matrix cells) {
        return copy().assign(row, col, cells);
    }

    @Override
    public Matrix copy() {
        return whole().copy();
    }

    /** Its source accounts for what is in memory. */
    @Override
    public long bytes() {
        return 0;
    }
}
