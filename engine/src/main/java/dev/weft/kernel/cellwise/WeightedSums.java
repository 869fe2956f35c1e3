package dev.weft.kernel.cellwise;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.ProductMode;
import dev.weft.kernel.strip.LaneLoops;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * {@code colSums(X * v)} and {@code rowSums(X * w)} as products with the vector, which take a third of the time. This is
 * no rule of the planner's, since only the values tell for certain that no sparse zero would hide a NaN.
 */
final class WeightedSums {

    /** A product adds its terms without compensation, so it gets no more than this many in one chain. */
    private static final int MOST_TERMS = 128;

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
            case COLS -> Shape.of(weights).is(matrix.rows(), 1) ? ofColumns(matrix, weights, workspace) : null;
            case ROWS ->
                Shape.of(weights).is(1, matrix.cols()) && matrix.cols() <= MOST_TERMS * LaneLoops.LANES
                        ? DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, matrix, weights, workspace)
                        : null;
            case ALL -> null;
        };
    }

    /** Blocks of rows are multiplied, and their results added with compensation. */
    private static Matrix ofColumns(DenseMatrix matrix, DenseMatrix weights, Workspace workspace) {
        DenseMatrix blocks = workspace.takeMatrix(Sweep.pieces(matrix.rows(), MOST_TERMS), matrix.cols());
        Bands.forEach(blocks.rows(), 1, matrix.cells(), workspace, (first, count, own) -> {
            for (int block = first; block < first + count; block++) {
                int top = block * MOST_TERMS;
                int rows = Math.min(MOST_TERMS, matrix.rows() - top);
                DenseProduct.run(
                        ProductForm.LEFT_TRANSPOSED,
                        weights.slice(new Region(top, 0, rows, 1)),
                        matrix.slice(new Region(top, 0, rows, matrix.cols())),
                        blocks.slice(new Region(block, 0, 1, matrix.cols())),
                        ProductMode.OVERWRITE,
                        own);
            }
        });
        Value sums =
                Aggregates.of(new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.COLS), blocks, workspace);
        workspace.recycle(blocks);
        return (Matrix) sums;
    }
}
