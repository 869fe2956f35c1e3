package dev.weft.exec;

import dev.weft.data.DenseMatrix;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Matrix;
import dev.weft.data.Scalar;
import dev.weft.data.SparseMatrix;
import dev.weft.data.Value;
import dev.weft.kernel.BinaryOp;
import dev.weft.kernel.Cells;
import dev.weft.kernel.Workspace;
import java.util.List;

/**
 * A cell-wise product whose powers of 2 are kept apart. Some of a loop's factors may overflow together where {@code for},
 * which starts from the first, stays in range. Scaling rounds nothing.
 *
 * @param exponents a matrix, or a number for all cells
 */
record ScaledProduct(Value factors, Value exponents) {
    private interface CellFunction {
        double apply(int row, int col, double cell);
    }

    /** The product of two cells within this many doublings of 1 is in range. */
    private static final int MOST_EXPONENT = 500;

    /** Takes a matrix, a number, or what {@link #asValue} gave. */
    static ScaledProduct of(Value value) {
        return value instanceof ListValue pair
                ? new ScaledProduct(pair.entries().get(0), pair.entries().get(1))
                : new ScaledProduct(value, new DoubleValue(0));
    }

    Value asValue() {
        return isScaled() ? ListValue.of(List.of(factors, exponents)) : factors;
    }

    private boolean isScaled() {
        return !(exponents instanceof Scalar all) || all.asDouble() != 0;
    }

    ScaledProduct times(ScaledProduct other, Workspace workspace) {
        ScaledProduct left = nearOne(workspace);
        ScaledProduct right = other.nearOne(workspace);
        return new ScaledProduct(
                Combiner.inEitherOrder(BinaryOp.MULTIPLY, left.factors, right.factors, workspace),
                Combiner.inEitherOrder(BinaryOp.ADD, left.exponents, right.exponents, workspace));
    }

    /** The product itself. */
    Value unscaled() {
        if (!isScaled()) {
            return factors;
        }
        return map(factors, (row, col, cell) -> Math.scalb(cell, (int) Cells.cellOf(exponents, row, col)));
    }

    private ScaledProduct nearOne(Workspace workspace) {
        if (isNearOne()) {
            return this;
        }
        return new ScaledProduct(
                map(factors, (row, col, cell) -> Math.scalb(cell, -exponentOf(cell))),
                Combiner.inEitherOrder(
                        BinaryOp.ADD, exponents, map(factors, (row, col, cell) -> exponentOf(cell)), workspace));
    }

    private boolean isNearOne() {
        if (factors instanceof Scalar number) {
            return Math.abs(exponentOf(number.asDouble())) < MOST_EXPONENT;
        }
        DenseMatrix cells = factors instanceof SparseMatrix sparse ? sparse.storedCells() : (DenseMatrix) factors;
        for (int row = 0; row < cells.rows(); row++) {
            for (int col = 0; col < cells.cols(); col++) {
                if (Math.abs(exponentOf(cells.get(row, col))) >= MOST_EXPONENT) {
                    return false;
                }
            }
        }
        return true;
    }

    static int exponentOf(double factor) {
        return factor != 0 && Double.isFinite(factor) ? Math.getExponent(factor) : 0;
    }

    /** The function must keep zeros. */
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
