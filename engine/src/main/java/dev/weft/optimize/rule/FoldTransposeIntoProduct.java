package dev.weft.optimize.rule;

import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Expr;
import java.util.function.Function;

/** A product reads an operand transposed instead of having it copied. {@code t(X) %*% X} so becomes the symmetric one. */
final class FoldTransposeIntoProduct implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (!(expr instanceof Expr.Product product) || product.form() != ProductForm.PLAIN) {
            return expr;
        }
        if (product.left() instanceof Expr.Transpose left) {
            return new Expr.Product(ProductForm.LEFT_TRANSPOSED, left.operand(), product.right(), expr.span());
        }
        if (product.right() instanceof Expr.Transpose right) {
            return new Expr.Product(ProductForm.RIGHT_TRANSPOSED, product.left(), right.operand(), expr.span());
        }
        return expr;
    }
}
