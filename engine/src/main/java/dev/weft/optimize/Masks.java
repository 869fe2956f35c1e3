package dev.weft.optimize;

import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Operation;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import org.jspecify.annotations.Nullable;

/** The uses of a mask that need only the positions of its ones. */
public final class Masks {
    private Masks() {}

    public static boolean selects(Expr.Call call, Argument argument) {
        return call.calls("removeEmpty") && "select".equals(argument.name());
    }

    public static boolean counts(@Nullable Operation operation) {
        return operation instanceof Aggregation aggregation
                && aggregation.statistic() == Aggregation.Statistic.SUM
                && aggregation.axis() == Aggregation.Axis.ALL;
    }
}
