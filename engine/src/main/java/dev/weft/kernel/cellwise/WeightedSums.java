package dev.weft.kernel.cellwise;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Bands;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.kernel.product.DenseProduct;
import dev.weft.kernel.product.ProductMode;
import dev.weft.kernel.strip.LaneLoops;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * {@code colSums(X * v)} and {@code rowSums(X * w)} as products with the vector, which take a third of the time. A chain
 * is laid out so once its shapes are known, and only for dense values, since a sparse zero would hide a NaN.
 */
public final class WeightedSums {
    /** A product adds its terms without compensation, so it gets no more than this many in one chain. */
    private static final int MOST_TERMS = 128;

    private WeightedSums() {}

    /** Whether the facts of a chain show that it will be computed so. */
    public static boolean serves(FusedRegion chain) {
        @Nullable Shape[] shapes = new Shape[chain.registers()];
        for (int register = 0; register < shapes.length; register++) {
            Fact fact = (register < chain.inputs.size() ? chain.inputs.get(register) : chain.member(register)).fact;
            shapes[register] = fact.hasShape() && fact.density() == 1 ? new Shape(fact.rows(), fact.cols()) : null;
        }
        return serves(chain, shapes);
    }

    /** @param shapes by register, with null for scalars; no matrix of the chain may be sparse */
    static boolean serves(FusedRegion chain, @Nullable Shape[] shapes) {
        int product = chain.registers() - 2;
        if (chain.rows != FusedRegion.Rows.WHOLE
                || !(chain.last().operation instanceof Aggregation sums
                        && sums.statistic() == Aggregation.Statistic.SUM)
                || product < chain.inputs.size()
                || chain.member(product).operation != BinaryOp.MULTIPLY) {
            return false;
        }
        int[] factors = chain.operands(product);
        Shape matrix = factors[0] < chain.inputs.size() ? shapes[factors[0]] : null;
        Shape weights = shapes[factors[1]];
        if (matrix == null || weights == null || (factors[1] >= chain.inputs.size() && weights.is(matrix))) {
            return false;
        }
        boolean fits = switch (sums.axis()) {
            case COLS -> weights.is(matrix.height(), 1);
            case ROWS -> weights.is(1, matrix.width()) && matrix.width() <= MOST_TERMS * LaneLoops.LANES;
            case ALL -> false;
        };
        // A short row has to give the same bits alone as in a batch.
        return fits
                && matrix.cells() > Aggregates.MOST_CELLS_IN_ORDER
                && Threshold.WEIGHTED_SUMS.isReachedBy(matrix.cells());
    }

    static Matrix of(Aggregation.Axis axis, DenseMatrix matrix, DenseMatrix weights, Workspace workspace) {
        return axis == Aggregation.Axis.COLS
                ? ofColumns(matrix, weights, workspace)
                : DenseProduct.of(ProductForm.RIGHT_TRANSPOSED, matrix, weights, workspace);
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
