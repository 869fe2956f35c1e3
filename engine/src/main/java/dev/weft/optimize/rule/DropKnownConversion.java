package dev.weft.optimize.rule;

import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import java.util.function.Function;

/** An argument of an inlined function that has the declared type already needs no conversion. */
final class DropKnownConversion implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (expr instanceof Expr.Planned planned
                && planned.instruction() instanceof Instruction.Convert convert
                && facts.apply(planned.inputs().get(0)).type() == convert.type()) {
            return planned.inputs().get(0);
        }
        return expr;
    }
}
