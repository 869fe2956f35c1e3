package dev.weft.optimize;

import dev.weft.builtin.Fact;
import dev.weft.kernel.BinaryOp;
import dev.weft.kernel.ProductForm;
import dev.weft.program.Expr;
import java.util.function.Function;

/** {@code diag(v) %*% X} scales the rows of {@code X}, so it is {@code X * v}. */
final class ScaleByDiagonal implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (expr instanceof Expr.Product product
                && product.form() == ProductForm.PLAIN
                && product.left() instanceof Expr.BuiltinCall diagonal
                && diagonal.name().equals("diag")) {
            Expr weights = diagonal.children().get(0);
            Fact vector = facts.apply(weights);
            Fact scaled = facts.apply(product.right());
            // The sizes must be known to agree, since `*` repeats an operand that `%*%` would refuse.
            if (vector.isMatrix()
                    && scaled.isMatrix()
                    && vector.cols() == 1
                    && vector.rows() > 1
                    && vector.rows() == scaled.rows()) {
                return new Expr.Binary(BinaryOp.MULTIPLY, product.right(), weights, expr.span());
            }
        }
        return expr;
    }
}
