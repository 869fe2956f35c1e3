package dev.weft.optimize.rule;

import dev.weft.builtin.numeric.SampledBuiltins;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import java.util.List;
import java.util.function.Function;

/** {@code diag(A %*% t(B))} is found without the cells off the diagonal. */
final class TakeDiagonalOfProduct implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (expr instanceof Expr.BuiltinCall call
                && call.name().equals("diag")
                && call.children().get(0) instanceof Expr.Product product
                && product.form() == ProductForm.RIGHT_TRANSPOSED) {
            Fact a = facts.apply(product.left());
            Fact b = facts.apply(product.right());
            if (a.isMatrix() && b.isMatrix() && a.hasShape() && a.rows() == b.rows() && a.cols() == b.cols()) {
                return new Expr.BuiltinCall(
                        SampledBuiltins.DIAGONAL,
                        List.of(new Argument("left", product.left()), new Argument("right", product.right())),
                        expr.span());
            }
        }
        return expr;
    }
}
