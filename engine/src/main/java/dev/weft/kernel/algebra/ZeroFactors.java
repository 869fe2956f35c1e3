package dev.weft.kernel.algebra;

import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * In a product a zero factor contributes nothing, even against NaN or infinity. The loops know nothing of that: a few
 * cells tell afterwards whether it could have mattered, and only then is the product taken again.
 */
final class ZeroFactors {
    private ZeroFactors() {}

    /** Whether a stored zero may have met a cell that is not finite. It reads far fewer cells than the product did. */
    static boolean mayHaveMet(Matrix left, Matrix right, Matrix product) {
        boolean dense = left instanceof DenseMatrix && right instanceof DenseMatrix;
        Matrix smaller = right.isSparse() || (dense && right.cells() < left.cells()) ? right : left;
        long witnesses = dense ? (long) product.rows() + product.cols() : stored(product);
        // A sparse row may have been made dense.
        boolean keptFormats = dense || (left.rows() > 1 && right.rows() > 1);
        if (keptFormats
                && !product.isSparse()
                && stored(smaller) < witnesses
                && CellTests.areFiniteAndNotZero(smaller)) {
            return false;
        }
        return (dense && product instanceof DenseMatrix cells) ? !hasFiniteEdges(cells) : !CellTests.areFinite(product);
    }

    /** A cell of a dense operand that is not finite spoils a whole row or column of the product, and so an edge. */
    private static boolean hasFiniteEdges(DenseMatrix product) {
        double[] cells = product.array();
        boolean finite = true;
        for (int col = 0; col < product.cols(); col++) {
            finite &= Double.isFinite(cells[product.offset() + col]);
        }
        for (int row = 1; row < product.rows(); row++) {
            finite &= Double.isFinite(cells[product.offset() + row * product.stride()]);
        }
        return finite;
    }

    private static long stored(Matrix matrix) {
        return matrix.isSparse() ? matrix.sparseEntries() : matrix.cells();
    }

    /** The product of the finite cells, plus the infinities and NaNs that meet a factor other than zero. */
    static Matrix multiply(BinaryOperator<Matrix> product, Matrix left, Matrix right, Workspace workspace) {
        DoubleUnaryOperator finite = cell -> Double.isFinite(cell) ? cell : 0;
        Matrix result = product.apply(map(left, finite), map(right, finite));
        if (!CellTests.areFinite(left)) {
            result = addTerms(result, product, left, right, workspace);
        }
        if (!CellTests.areFinite(right)) {
            result = addTerms(result, (wild, other) -> product.apply(other, wild), right, left, workspace);
        }
        return result;
    }

    /**
     * Adds the terms whose factor in {@code wild} is not finite. Products count them and add up their signs, where NaN has
     * none: so it counts as both infinities, whose sum is NaN.
     */
    private static Matrix addTerms(
            Matrix sum, BinaryOperator<Matrix> product, Matrix wild, Matrix other, Workspace workspace) {
        Matrix count = product.apply(
                compact(map(wild, cell -> Double.isFinite(cell) ? 0 : 1)), map(other, cell -> cell == 0 ? 0 : 1));
        Matrix balance = product.apply(
                compact(map(wild, cell -> Double.isInfinite(cell) ? Math.signum(cell) : 0)),
                map(other, cell -> Double.isNaN(cell) ? 0 : Math.signum(cell)));
        Matrix result = sum;
        for (BinaryOp side : List.of(BinaryOp.ADD, BinaryOp.SUBTRACT)) {
            Matrix terms = (Matrix) Cells.binary(side, count, balance, workspace);
            result = (Matrix)
                    Cells.binary(side, result, map(terms, n -> n > 0 ? Double.POSITIVE_INFINITY : 0), workspace);
        }
        return result;
    }

    private static Matrix compact(Matrix matrix) {
        return matrix.suitsSparse() ? matrix.toSparse() : matrix;
    }

    /** For a function that keeps zero. */
    private static Matrix map(Matrix matrix, DoubleUnaryOperator function) {
        DenseMatrix copy = CellTests.stored(matrix).copy();
        double[] cells = copy.array();
        Arrays.setAll(cells, cell -> function.applyAsDouble(cells[cell]));
        return matrix instanceof SparseMatrix sparse ? sparse.withStoredCells(cells) : copy;
    }
}
