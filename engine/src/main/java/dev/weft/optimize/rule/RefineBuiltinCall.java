package dev.weft.optimize.rule;

import dev.weft.builtin.Facts;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.function.Function;

/** A call that equals cell-wise operators once its shapes are known, such as {@code max} of three, becomes those and fuses. */
final class RefineBuiltinCall implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        return expr instanceof Expr.BuiltinCall call
                ? Builtins.of(call).refinement().refine(call, Facts.of(call, facts))
                : expr;
    }
}
