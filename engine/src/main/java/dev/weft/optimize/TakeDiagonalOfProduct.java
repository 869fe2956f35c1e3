package dev.weft.optimize;

import dev.weft.builtin.Fact;
import dev.weft.kernel.Aggregation;
import dev.weft.kernel.BinaryOp;
import dev.weft.kernel.ProductForm;
import dev.weft.program.Expr;
import java.util.function.Function;

/** {@code diag(A %*% t(B))} is {@code rowSums(A * B)}, without the cells off the diagonal. */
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
                Expr cells = new Expr.Binary(BinaryOp.MULTIPLY, product.left(), product.right(), expr.span());
                return new Expr.Aggregate(
                        new Aggregation(Aggregation.Statistic.SUM, Aggregation.Axis.ROWS), cells, expr.span());
            }
        }
        return expr;
    }
}
