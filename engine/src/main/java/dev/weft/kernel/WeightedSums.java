package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.data.Value;
import dev.weft.runtime.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * {@code colSums(X * v)} and {@code rowSums(X * w)} as products with the vector, which take a third of the time. This is
 * no rule of the planner's, since only the values tell for certain that no sparse zero would hide a NaN.
 */
final class WeightedSums {

    private WeightedSums() {}

    /** Null unless the chain ends so. All its registers but the last have their values. */
    static @Nullable Matrix of(CellChain chain, Value[] values, Workspace workspace) {
        Aggregation sums = chain.aggregation();
        if (sums == null
                || sums.statistic() != Aggregation.Statistic.SUM
                || !(chain.stepFor(chain.registers() - 1) instanceof CellChain.BinaryStep last)
                || last.op() != BinaryOp.MULTIPLY
                || !(values[last.left()] instanceof DenseMatrix matrix)
                || !(values[last.right()] instanceof DenseMatrix weights)
                // A batch of short rows has to give the bits of each row alone.
                || matrix.cells() <= Aggregates.MOST_CELLS_IN_ORDER
                || !Threshold.WEIGHTED_SUMS.isReachedBy(matrix.cells())) {
            return null;
        }
        return switch (sums.axis()) {
            case COLS ->
                Shape.of(weights).is(matrix.rows(), 1)
                        ? Products.multiplyDense(ProductForm.LEFT_TRANSPOSED, weights, matrix, workspace)
                        : null;
            case ROWS ->
                Shape.of(weights).is(1, matrix.cols())
                        ? Products.multiplyDense(ProductForm.RIGHT_TRANSPOSED, matrix, weights, workspace)
                        : null;
            case ALL -> null;
        };
    }
}
