package dev.weft.optimize;

import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How an operation can run on one block of rows at a time.
 *
 * @param rows the number of rows of the operands that are cut
 * @param cut for each operand, whether it is cut into blocks
 */
record RowRole(long rows, List<Boolean> cut, Instruction.RowBlocks.Combine combine) {
    /** An operand that every block uses whole has to stay in cache beside the block. */
    private static final long MOST_SIDE_CELLS = 1 << 15;

    /** Beside a sparse matrix the side operand is large, but a block touches little of it. */
    private static final long MOST_SPARSE_SIDE_COLS = 16;

    /** Null if it cannot, or if the facts do not show that it can. */
    static @Nullable RowRole of(Expr expr, Function<Expr, Fact> facts) {
        Fact result = facts.apply(expr);
        if (expr instanceof Expr.Product product) {
            return ofProduct(product, facts.apply(product.left()), facts.apply(product.right()), result);
        }
        if (expr instanceof Expr.Aggregate aggregate) {
            return ofAggregate(aggregate.aggregation(), facts.apply(aggregate.operand()));
        }
        if (!FuseCellChains.isCellWise(expr, result) || !isDense(result)) {
            return null;
        }
        List<Boolean> cut = new ArrayList<>();
        boolean spans = false;
        for (Expr child : expr.children()) {
            Fact operand = facts.apply(child);
            boolean tall = (isDense(operand) || isSparseTerm(expr, operand, result)) && operand.rows() == result.rows();
            if (!tall && !operand.type().isNumeric() && !(isDense(operand) && operand.rows() == 1)) {
                return null;
            }
            cut.add(tall);
            spans |= tall && isDense(operand) && operand.cols() == result.cols();
        }
        // An outer result may well be sparse, which a stack of dense blocks would not be.
        return spans ? new RowRole(result.rows(), cut, Instruction.RowBlocks.Combine.STACK) : null;
    }

    /** Such as one-hot labels that are taken from a prediction. */
    private static boolean isSparseTerm(Expr expr, Fact operand, Fact result) {
        return expr instanceof Expr.Binary binary
                && binary.op().isSumOrDifference()
                && operand.isMatrix()
                && operand.cols() == result.cols();
    }

    private static @Nullable RowRole ofProduct(Expr.Product product, Fact left, Fact right, Fact result) {
        if (!left.isMatrix() || !left.hasShape() || !isDense(right)) {
            return null;
        }
        boolean crosses = product.form() == ProductForm.LEFT_TRANSPOSED;
        Fact side = crosses ? result : right;
        boolean small = left.density() < 1
                ? result.cols() <= MOST_SPARSE_SIDE_COLS
                : side.rows() * side.cols() <= MOST_SIDE_CELLS;
        if (!small) {
            return null;
        }
        if (!crosses) {
            return new RowRole(left.rows(), List.of(true, false), Instruction.RowBlocks.Combine.STACK);
        }
        boolean symmetric = Printer.text(product.left()).equals(Printer.text(product.right()));
        return symmetric || left.rows() != right.rows()
                ? null
                : new RowRole(left.rows(), List.of(true, true), Instruction.RowBlocks.Combine.CROSS_PRODUCT);
    }

    private static @Nullable RowRole ofAggregate(Aggregation aggregation, Fact operand) {
        Instruction.RowBlocks.Combine combine = aggregation.axis() == Aggregation.Axis.ROWS
                ? Instruction.RowBlocks.Combine.STACK
                : switch (aggregation.statistic()) {
                    case SUM -> Instruction.RowBlocks.Combine.SUM;
                    case MIN -> Instruction.RowBlocks.Combine.MIN;
                    case MAX -> Instruction.RowBlocks.Combine.MAX;
                    default -> null;
                };
        return combine != null && isDense(operand) ? new RowRole(operand.rows(), List.of(true), combine) : null;
    }

    private static boolean isDense(Fact fact) {
        return fact.isMatrix() && fact.hasShape() && fact.density() == 1;
    }

    boolean keepsRows() {
        return combine == Instruction.RowBlocks.Combine.STACK;
    }
}
