package dev.weft.optimize.rule;

import dev.weft.builtin.data.ArrangementBuiltins;
import dev.weft.kernel.operator.Fact;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Subscript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** {@code order(...)[a:k, ]} needs only the first {@code k} rows sorted. */
final class SortOnlyFirstRows implements Rule {
    @Override
    public Expr apply(Expr expr, Function<Expr, Fact> facts) {
        if (!(expr instanceof Expr.Index index
                && index.target() instanceof Expr.BuiltinCall sort
                && sort.name().equals("order"))) {
            return expr;
        }
        Subscript rows = index.subscripts().rows();
        Expr last = rows.to() != null ? rows.to() : rows.from();
        if (last == null || sort.argument(ArrangementBuiltins.FIRST_ROWS) != null) {
            return expr;
        }
        List<Argument> arguments = new ArrayList<>(sort.arguments());
        arguments.add(new Argument(ArrangementBuiltins.FIRST_ROWS, last));
        Expr first = new Expr.BuiltinCall(sort.name(), arguments, sort.span());
        return new Expr.Index(first, index.subscripts(), expr.span());
    }
}
