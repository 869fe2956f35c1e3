package dev.weft.optimize.rule;

import dev.weft.data.Scalar;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.function.Function;

/** An operation on literals, or a scalar whose value the block is planned for, is a literal. One that fails is left to fail. */
final class FoldConstants implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        Scalar constant = facts.apply(expr).constant();
        if (constant == null || expr instanceof Expr.Literal) {
            return expr;
        }
        // Any other operand has to be evaluated: it may fail, or be a read that a parfor's check must see.
        for (Expr child : expr.children()) {
            if (!(child instanceof Expr.Literal)) {
                return expr;
            }
        }
        return new Expr.Literal(constant, expr.span());
    }
}
