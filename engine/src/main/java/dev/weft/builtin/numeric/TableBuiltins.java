package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.DoubleValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.kernel.statistics.Grouping;
import dev.weft.kernel.statistics.Tables;
import dev.weft.runtime.ScriptError;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The built-ins that count and summarise by category. */
public final class TableBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("table/ctable", "aggregate/groupedAggregate");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "table" ->
                builtin.takesAtLeast(2, "a, b, [weights,] [rows, cols]")
                        .about(
                                "Adds a weight (1) to the cell (a[k], b[k]) for each k. Labels start at 1; pairs with NaN or outside the given size are dropped.")
                        .yields(TableBuiltins::tableFact)
                        .runs(call -> table(call.as(tableParameters(call.size()))));
            case "aggregate" ->
                builtin.takes("target", "groups", "fn", "weights?", "ngroups?", "order?")
                        .about(
                                "A row for each group from 1 up. `fn` is `\"sum\"`, `\"count\"`, `\"mean\"`, `\"variance\"`, `\"min\"`, `\"max\"` or `\"centralmoment\"` with an `order`. Weights are repeat counts.")
                        .yields(TableBuiltins::aggregateFact)
                        .runs(TableBuiltins::aggregate);
            default -> null;
        };
    }

    /** A sixth argument is a hint about SystemDS's blocks, which scripts in its library pass. */
    private static List<String> tableParameters(int count) {
        return count == 4 ? List.of("a", "b", "rows", "cols") : List.of("a", "b", "weights", "rows", "cols", "hint");
    }

    private static Fact tableFact(Facts arguments) {
        if (arguments.size() < 4) {
            return Fact.MATRIX;
        }
        int sizes = tableParameters(arguments.size()).indexOf("rows");
        return Facts.matrixWith(
                arguments.get(sizes).asSize(), arguments.get(sizes + 1).asSize(), (double)
                        Facts.cells(arguments.get(0)));
    }

    private static Value table(Invocation call) {
        Matrix shaped = call.value("a") instanceof Scalar && call.value("b") instanceof Matrix b ? b : call.matrix("a");
        return Tables.of(
                perPair(call, "a", shaped),
                perPair(call, "b", shaped),
                call.has("weights") ? perPair(call, "weights", shaped) : new DoubleValue(1),
                shaped.cells(),
                countOr(call, "rows", Tables.FITTED),
                countOr(call, "cols", Tables.FITTED),
                call.workspace());
    }

    private static Value perPair(Invocation call, String parameter, Matrix shaped) {
        if (call.value(parameter) instanceof Scalar scalar) {
            return scalar;
        }
        Matrix matrix = call.matrix(parameter);
        boolean turned = matrix.rows() == shaped.cols()
                && matrix.cols() == shaped.rows()
                && Math.min(matrix.rows(), matrix.cols()) == 1;
        if (!turned && (matrix.rows() != shaped.rows() || matrix.cols() != shaped.cols())) {
            throw call.mismatch(shaped, matrix, "give the labels and the weights one shape");
        }
        return matrix;
    }

    /** A size of -1 counts as not given. */
    private static int countOr(Invocation call, String parameter, int absent) {
        return call.number(parameter, -1) == -1 ? absent : call.count(parameter);
    }

    private static Fact aggregateFact(Facts arguments) {
        Fact target = arguments.fact("target");
        boolean mayBeRow = target.rows() == 1 || target.rows() == Fact.UNKNOWN;
        return Fact.matrix(
                arguments.fact("ngroups").asSize(), mayBeRow && target.cols() != 1 ? Fact.UNKNOWN : target.cols());
    }

    private static Value aggregate(Invocation call) {
        Matrix groups = call.vector("groups");
        Matrix target = call.matrix("target");
        if (target.rows() == 1 && target.cols() == groups.cells()) {
            target = Reshaping.byRows(target, target.cols(), 1);
        }
        if (target.rows() != groups.cells()) {
            throw call.mismatch(target, groups, "give `groups` one cell for each row of the target");
        }
        Grouping.Statistic statistic = statistic(call.text("fn"));
        int order = statistic == Grouping.Statistic.CENTRAL_MOMENT ? StatisticBuiltins.momentOrder(call) : 0;
        Matrix weights = call.has("weights") ? call.vectorLike("weights", groups) : null;
        return new Grouping(groups, countOr(call, "ngroups", Grouping.FITTED), weights)
                .aggregate(target, statistic, order, call.workspace());
    }

    private static Grouping.Statistic statistic(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "sum" -> Grouping.Statistic.SUM;
            case "count" -> Grouping.Statistic.COUNT;
            case "mean" -> Grouping.Statistic.MEAN;
            case "variance" -> Grouping.Statistic.VARIANCE;
            case "min" -> Grouping.Statistic.MIN;
            case "max" -> Grouping.Statistic.MAX;
            case "centralmoment" -> Grouping.Statistic.CENTRAL_MOMENT;
            default ->
                throw new ScriptError(
                        "aggregate does not know the function \"" + name + "\"",
                        "use sum, count, mean, variance, min, max or centralmoment");
        };
    }
}
