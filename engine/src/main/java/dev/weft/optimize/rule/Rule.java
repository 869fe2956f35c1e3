package dev.weft.optimize.rule;

import dev.weft.kernel.operator.Fact;
import dev.weft.program.Expr;
import java.util.List;
import java.util.function.Function;

/** A rewrite of one node, whose children are rewritten already. It changes no result beyond rounding, and adds no error. */
public interface Rule {
    List<Rule> ALL = List.of(
            new FoldConstants(),
            new DropKnownConversion(),
            new RefineBuiltinCall(),
            new CancelDoubleTranspose(),
            new FoldTransposeIntoProduct(),
            new OrderProductChain(),
            new TakeDiagonalOfProduct(),
            new SampleProductAtEntries(),
            new SortOnlyFirstRows());

    /** Returns the node itself if the rule does not apply. */
    Expr apply(Expr expr, Function<Expr, Fact> facts);
}
