package dev.weft.optimize.rule;

import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Expr;
import java.util.function.Function;

/** {@code (A %*% B) %*% C} is {@code A %*% (B %*% C)} where that takes far fewer multiplications. */
final class OrderProductChain implements Rule {
    /** Stands in for a size that is not known, which is then known not to be 1. */
    private static final double TYPICAL_SIZE = 100;

    /** The left product may be needed elsewhere too, so a small gain is no reason to go round it. */
    private static final double LEAST_GAIN = 2;

    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (!(expr instanceof Expr.Product outer
                && outer.form() != ProductForm.LEFT_TRANSPOSED
                && outer.left() instanceof Expr.Product inner)) {
            return expr;
        }
        Fact a = facts.apply(inner.left());
        Fact b = facts.apply(inner.right());
        double rows = size(facts.apply(inner).rows());
        double shared = size(inner.form() == ProductForm.LEFT_TRANSPOSED ? a.rows() : a.cols());
        double middle = size(facts.apply(inner).cols());
        double cols = size(facts.apply(outer).cols());
        double asWritten = rows
                * middle
                * (shared * a.density() * b.density()
                        + cols * facts.apply(inner).density());
        double regrouped = shared * cols * (middle * b.density() + rows * a.density());
        if (regrouped * LEAST_GAIN > asWritten) {
            return expr;
        }
        Expr right = plain(
                operand(inner, ProductForm.RIGHT_TRANSPOSED), operand(outer, ProductForm.RIGHT_TRANSPOSED), outer);
        return plain(operand(inner, ProductForm.LEFT_TRANSPOSED), right, inner);
    }

    /** The operand on one side, as the script wrote it. */
    private static Expr operand(Expr.Product product, ProductForm side) {
        Expr operand = side == ProductForm.LEFT_TRANSPOSED ? product.left() : product.right();
        return product.form() == side ? new Expr.Transpose(operand, product.span()) : operand;
    }

    private static Expr plain(Expr left, Expr right, Expr place) {
        return new Expr.Product(ProductForm.PLAIN, left, right, place.span());
    }

    private static double size(long known) {
        return known == Fact.UNKNOWN ? TYPICAL_SIZE : (double) known;
    }
}
