package dev.weft.kernel.graph;

import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an operator can run on one block of rows at a time.
 *
 * @param rows the number of rows of the operands that are cut
 * @param cut for each operand, whether it is cut into blocks
 * @param combiner how the blocks' values make the whole; null if they are stacked
 */
public record RowRole(
        long rows, List<Boolean> cut, @Nullable BinaryOp combiner) {
    /** An operand that every block uses whole has to stay in cache beside the block. */
    private static final long MOST_SIDE_CELLS = 1 << 15;

    /** Beside a sparse matrix the side operand is large, but a block touches little of it. */
    private static final long MOST_SPARSE_SIDE_COLS = 16;

    /** Null if it cannot, or if the facts do not show that it can. */
    public static @Nullable RowRole of(Operator operator) {
        if (operator.operation instanceof ProductForm form) {
            return ofProduct(form, operator.operands.get(0), operator.operands.get(1), operator.fact);
        }
        if (operator.operation instanceof Aggregation aggregation) {
            return ofAggregate(aggregation, operator.operands.get(0).fact);
        }
        return operator.isCellWise() && isDense(operator.fact) ? ofCells(operator, operator.fact) : null;
    }

    private static @Nullable RowRole ofCells(Operator operator, Fact result) {
        boolean adds = operator.operation instanceof BinaryOp op && op.isSumOrDifference();
        List<Boolean> cut = new ArrayList<>();
        boolean spans = false;
        for (Operator source : operator.operands) {
            Fact operand = source.fact;
            // Such as sparse one-hot labels that are taken from a prediction.
            boolean isTerm = adds && operand.isMatrix() && operand.cols() == result.cols();
            boolean tall = (isDense(operand) || isTerm) && operand.rows() == result.rows();
            if (!tall && !operand.type().isNumeric() && !(isDense(operand) && operand.rows() == 1)) {
                return null;
            }
            cut.add(tall);
            spans |= tall && isDense(operand) && operand.cols() == result.cols();
        }
        // An outer result may well be sparse, which a stack of dense blocks would not be.
        return spans ? new RowRole(result.rows(), cut, null) : null;
    }

    private static @Nullable RowRole ofProduct(ProductForm form, Operator first, Operator second, Fact result) {
        Fact left = first.fact;
        Fact right = second.fact;
        if (!left.isMatrix() || !left.hasShape() || !isDense(right)) {
            return null;
        }
        boolean crosses = form == ProductForm.LEFT_TRANSPOSED;
        Fact side = crosses ? result : right;
        boolean small = left.density() < 1
                ? result.cols() <= MOST_SPARSE_SIDE_COLS
                : side.rows() * side.cols() <= MOST_SIDE_CELLS;
        if (!small || (crosses && (first.equals(second) || left.rows() != right.rows()))) {
            return null;
        }
        return new RowRole(left.rows(), List.of(true, crosses), crosses ? BinaryOp.ADD : null);
    }

    private static @Nullable RowRole ofAggregate(Aggregation aggregation, Fact operand) {
        boolean stacks = aggregation.axis() == Aggregation.Axis.ROWS;
        BinaryOp combiner = switch (aggregation.statistic()) {
            case SUM -> BinaryOp.ADD;
            case MIN -> BinaryOp.MIN;
            case MAX -> BinaryOp.MAX;
            default -> null;
        };
        return (stacks || combiner != null) && isDense(operand)
                ? new RowRole(operand.rows(), List.of(true), stacks ? null : combiner)
                : null;
    }

    private static boolean isDense(Fact fact) {
        return fact.isMatrix() && fact.hasShape() && fact.density() == 1;
    }
}
