package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Invocation;
import dev.weft.data.IntValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.ordering.Distinct;
import dev.weft.runtime.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins that list and count different values. The approximate ones of SystemDS are exact here. */
public final class DistinctBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of(
                "unique",
                "countDistinct/countDistinctApprox",
                "rowCountDistinct/rowCountDistinctApprox",
                "colCountDistinct/colCountDistinctApprox");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "unique" ->
                builtin.takes("data", "dir?")
                        .about(
                                "The different values, ascending, as a column. With `dir` `\"r\"` or `\"c\"`, those of each row or column, followed by zeros up to the longest.")
                        .yields(arguments -> arguments.has("dir") ? Fact.MATRIX : Fact.matrix(Fact.UNKNOWN, 1))
                        .runs(DistinctBuiltins::list);
            case "countDistinct" ->
                builtin.takes("data", "dir?", "type?")
                        .about(
                                "Exactly how many different values there are; with `dir` `\"r\"` or `\"c\"`, in each row or column. `type` is ignored.")
                        .yields(arguments -> arguments.has("dir") ? Fact.ANY : Fact.INT)
                        .runs(DistinctBuiltins::count);
            case "rowCountDistinct" ->
                builtin.takes("data", "type?")
                        .about("For each row, as a column.")
                        .yields(arguments -> Fact.matrix(arguments.fact("data").rows(), 1))
                        .runs(call -> Distinct.countInRows(call.matrix("data"), call.workspace()));
            case "colCountDistinct" ->
                builtin.takes("data", "type?")
                        .about("For each column, as a row.")
                        .yields(arguments ->
                                Fact.matrix(1, arguments.fact("data").cols()))
                        .runs(call -> Distinct.countInColumns(call.matrix("data"), call.workspace()));
            default -> null;
        };
    }

    private static Value list(Invocation call) {
        Matrix data = call.matrix("data");
        return switch (axis(call)) {
            case ALL -> Distinct.inAll(data, call.workspace());
            case ROWS -> Distinct.inRows(data, call.workspace());
            case COLS -> Distinct.inColumns(data, call.workspace());
        };
    }

    private static Value count(Invocation call) {
        Matrix data = call.matrix("data");
        return switch (axis(call)) {
            case ALL -> new IntValue(Distinct.inAll(data, call.workspace()).rows());
            case ROWS -> Distinct.countInRows(data, call.workspace());
            case COLS -> Distinct.countInColumns(data, call.workspace());
        };
    }

    private static Aggregation.Axis axis(Invocation call) {
        String direction = call.text("dir", "rc");
        return switch (direction) {
            case "rc" -> Aggregation.Axis.ALL;
            case "r" -> Aggregation.Axis.ROWS;
            case "c" -> Aggregation.Axis.COLS;
            default ->
                throw new ScriptError(
                        call.builtin() + " does not know the direction \"" + direction + "\"",
                        "use \"rc\" for all cells, \"r\" for each row or \"c\" for each column");
        };
    }
}
