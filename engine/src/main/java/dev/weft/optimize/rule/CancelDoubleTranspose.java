package dev.weft.optimize.rule;

import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.function.Function;

/** {@code t(t(X))} is {@code X}. Exact: cells only move. */
final class CancelDoubleTranspose implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (expr instanceof Expr.Transpose outer
                && outer.operand() instanceof Expr.Transpose inner
                && facts.apply(inner.operand()).isMatrix()) {
            return inner.operand();
        }
        return expr;
    }
}
