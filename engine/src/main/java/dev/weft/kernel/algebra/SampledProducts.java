package dev.weft.kernel.algebra;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;

/**
 * The cells of {@code left %*% t(right)} on the diagonal, or where a sparse matrix has entries, as in factorising a
 * table of ratings. Where
 * one of the other cells could show in the result, as NaN does when it meets a zero, the whole product is computed.
 */
public final class SampledProducts {
    /** Below this, no cell of a product overflows, even when it is squared. */
    private static final double SAFE_FACTOR = 1e50;

    private SampledProducts() {}

    /** The product, in which the cells where the mask is zero may be zero too. */
    public static Matrix at(Matrix mask, Matrix left, Matrix right, Workspace workspace) {
        if (mask instanceof SparseMatrix sparse && isWithin(left, -SAFE_FACTOR) && isWithin(right, -SAFE_FACTOR)) {
            return withEntries(sparse, products(sparse, (DenseMatrix) left, (DenseMatrix) right, workspace));
        }
        return Products.multiply(ProductForm.RIGHT_TRANSPOSED, left, right, workspace);
    }

    /** {@code dividend / (product + shift)}. */
    public static Value dividing(Matrix dividend, Matrix left, Matrix right, double shift, Workspace workspace) {
        if (dividend instanceof SparseMatrix sparse && shift > 0 && isWithin(left, 0) && isWithin(right, 0)) {
            double[] cells = products(sparse, (DenseMatrix) left, (DenseMatrix) right, workspace);
            for (int row = 0; row < sparse.rows(); row++) {
                for (int entry = sparse.start(row); entry < sparse.end(row); entry++) {
                    cells[entry] = sparse.values()[entry] / (cells[entry] + shift);
                }
            }
            return withEntries(sparse, cells);
        }
        Matrix product = Products.multiply(ProductForm.RIGHT_TRANSPOSED, left, right, workspace);
        Value divisor = Cells.binary(BinaryOp.ADD, product, new DoubleValue(shift), workspace);
        return Cells.binary(BinaryOp.DIVIDE, dividend, divisor, workspace);
    }

    /** The diagonal as a column, for operands of one shape. */
    public static Matrix diagonal(Matrix left, Matrix right, Workspace workspace) {
        Operator terms = Operator.of(BinaryOp.MULTIPLY, Operator.input(), Operator.input());
        Operator rowSums = Operator.of(new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.ROWS), terms);
        DenseMatrix sums =
                ((Matrix) ChainKernel.of(terms, rowSums).run(new Value[] {left, right}, workspace)).toDense();
        for (int r = 0; r < sums.rows(); r++) {
            // Cell by cell, a zero does not hide a NaN.
            if (Double.isNaN(sums.get(r, 0))) {
                Region row = new Region(r, 0, 1, left.cols());
                sums.set(
                        r,
                        0,
                        Products.multiply(ProductForm.RIGHT_TRANSPOSED, left.slice(row), right.slice(row), workspace)
                                .get(0, 0));
            }
        }
        return sums;
    }

    private static boolean isWithin(Matrix factor, double least) {
        if (!(factor instanceof DenseMatrix dense)) {
            return false;
        }
        boolean within = true;
        for (int row = 0; row < dense.rows(); row++) {
            for (int col = 0; col < dense.cols(); col++) {
                within &= dense.get(row, col) >= least && dense.get(row, col) <= SAFE_FACTOR;
            }
        }
        return within;
    }

    /** At the positions of the mask's own values. */
    private static double[] products(SparseMatrix mask, DenseMatrix left, DenseMatrix right, Workspace workspace) {
        double[] cells = new double[mask.columns().length];
        Bands.forEach(mask.rows(), 1, (long) mask.entries() * left.cols(), workspace, (top, count, own) -> {
            for (int row = top; row < top + count; row++) {
                own.poll();
                for (int entry = mask.start(row); entry < mask.end(row); entry++) {
                    cells[entry] = dot(left, row, right, mask.columns()[entry]);
                }
            }
        });
        return cells;
    }

    private static double dot(DenseMatrix left, int leftRow, DenseMatrix right, int rightRow) {
        double[] a = left.array();
        double[] b = right.array();
        int i = left.offset() + leftRow * left.stride();
        int j = right.offset() + rightRow * right.stride();
        double sum = 0;
        for (int k = 0; k < left.cols(); k++) {
            sum += a[i + k] * b[j + k];
        }
        return sum;
    }

    private static Matrix withEntries(SparseMatrix mask, double[] cells) {
        SparseMatrix.Builder builder = new SparseMatrix.Builder(mask.rows(), mask.cols(), mask.entries());
        for (int row = 0; row < mask.rows(); row++) {
            for (int entry = mask.start(row); entry < mask.end(row); entry++) {
                builder.add(row, mask.columns()[entry], cells[entry]);
            }
        }
        return builder.build();
    }
}
