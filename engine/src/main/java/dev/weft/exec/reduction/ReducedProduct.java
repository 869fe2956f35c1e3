package dev.weft.exec.reduction;

import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import java.util.List;

/**
 * A cell-wise product whose powers of 2 are kept apart. Some of a loop's factors may overflow together where {@code for},
 * which starts from the first, stays in range. Scaling rounds nothing.
 *
 * @param exponents a matrix, or a number for all cells
 */
record ReducedProduct(Value factors, Value exponents) {
    private interface CellFunction {
        double apply(int row, int col, double cell);
    }

    /** Takes a matrix, a number, or what {@link #asValue} gave. */
    static ReducedProduct of(Value value) {
        return value instanceof ListValue pair
                ? new ReducedProduct(pair.entries().get(0), pair.entries().get(1))
                : new ReducedProduct(value, new DoubleValue(0));
    }

    Value asValue() {
        return isScaled() ? ListValue.of(List.of(factors, exponents)) : factors;
    }

    private boolean isScaled() {
        return !(exponents instanceof Scalar all) || all.asDouble() != 0;
    }

    ReducedProduct times(ReducedProduct other, Workspace workspace) {
        Value plain = Combiner.inEitherOrder(BinaryOp.MULTIPLY, factors, other.factors, workspace);
        // A sparse product would not show a cell that has underflowed.
        if ((plain instanceof DenseMatrix dense && CellTests.areNormal(dense))
                || (isModerate() && other.isModerate())) {
            return withExponents(plain, this, other, false);
        }
        Value scaled = Combiner.inEitherOrder(BinaryOp.MULTIPLY, significands(), other.significands(), workspace);
        return withExponents(scaled, this, other, true);
    }

    /** @param split whether the product is that of the significands, so that the factors' own powers of 2 count too */
    private static ReducedProduct withExponents(
            Value product, ReducedProduct left, ReducedProduct right, boolean split) {
        if (!split && !left.isScaled() && !right.isScaled()) {
            return of(product);
        }
        return new ReducedProduct(
                product,
                map(product, (row, col, cell) -> left.exponentAt(row, col, split) + right.exponentAt(row, col, split)));
    }

    private double exponentAt(int row, int col, boolean split) {
        return Cells.cellOf(exponents, row, col) + (split ? exponentOf(Cells.cellOf(factors, row, col)) : 0);
    }

    private Value significands() {
        return map(factors, (row, col, cell) -> Math.scalb(cell, -exponentOf(cell)));
    }

    /** The product itself. */
    Value unscaled() {
        if (!isScaled()) {
            return factors;
        }
        return map(factors, (row, col, cell) -> Math.scalb(cell, (int) Cells.cellOf(exponents, row, col)));
    }

    private boolean isModerate() {
        return CellTests.areModerate(
                factors instanceof Matrix matrix ? matrix : DenseMatrix.ofCell(((Scalar) factors).asDouble()));
    }

    static int exponentOf(double factor) {
        return factor != 0 && Double.isFinite(factor) ? Math.getExponent(factor) : 0;
    }

    /** Of a sparse matrix, only the entries. */
    private static Value map(Value value, CellFunction function) {
        if (value instanceof Scalar number) {
            return new DoubleValue(function.apply(0, 0, number.asDouble()));
        }
        if (value instanceof SparseMatrix sparse) {
            SparseMatrix.Builder builder = new SparseMatrix.Builder(sparse.rows(), sparse.cols(), sparse.entries());
            for (int row = 0; row < sparse.rows(); row++) {
                for (int entry = sparse.start(row); entry < sparse.end(row); entry++) {
                    int col = sparse.columns()[entry];
                    builder.add(row, col, function.apply(row, col, sparse.values()[entry]));
                }
            }
            return builder.build();
        }
        Matrix matrix = (Matrix) value;
        DenseMatrix result = DenseMatrix.allocate(matrix.rows(), matrix.cols());
        for (int row = 0; row < matrix.rows(); row++) {
            for (int col = 0; col < matrix.cols(); col++) {
                result.set(row, col, function.apply(row, col, matrix.get(row, col)));
            }
        }
        return result;
    }
}
