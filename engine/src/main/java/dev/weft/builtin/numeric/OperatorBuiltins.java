package dev.weft.builtin.numeric;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.Aggregation.Axis;
import dev.weft.kernel.operator.Aggregation.Statistic;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.program.Expr;
import dev.weft.program.Printer;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-ins that are operators by another spelling. They lower to operator nodes, which the optimiser fuses. */
public final class OperatorBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        List<String> names =
                new ArrayList<>(List.of("t", "ifelse", "min/pmin", "max/pmax", "mean/avg", "log", "ppred", "outer"));
        for (BinaryOp op : BinaryOp.values()) {
            if (op != BinaryOp.MIN && op != BinaryOp.MAX) {
                addFunction(names, op.symbol(), op.aliases());
            }
        }
        for (UnaryOp op : UnaryOp.values()) {
            if (op != UnaryOp.LOG && op != UnaryOp.ROUND_ZEROING) {
                addFunction(names, op.symbol(), op.aliases());
            }
        }
        names.addAll(aggregates().keySet());
        return names;
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "t" ->
                builtin.takes("x")
                        .about("The transpose.")
                        .lowersTo(call -> new Expr.Transpose(argument(call, "x"), call.span()));
            case "ifelse" ->
                builtin.takes("test", "yes", "no")
                        .about("Chooses cell by cell, having evaluated all three. Matrices must have one shape.")
                        .lowersTo(call -> new Expr.Select(
                                argument(call, "test"), argument(call, "yes"), argument(call, "no"), call.span()));
            case "min" -> new Extremum(BinaryOp.MIN, Statistic.MIN).declare(builtin);
            case "max" -> new Extremum(BinaryOp.MAX, Statistic.MAX).declare(builtin);
            case "mean" ->
                builtin.takes("x", "weights?")
                        .about("The mean of all cells, or the weighted one of a vector.")
                        .yields(Fact.DOUBLE)
                        .lowering(call -> call.argument("weights") == null
                                ? new Aggregating(Statistic.MEAN, Axis.ALL).lower(call)
                                : call)
                        .runs(StatisticBuiltins::weightedMean);
            case "log" ->
                builtin.takes("x", "base?")
                        .about("The natural logarithm, or the one to a base.")
                        .lowersTo(OperatorBuiltins::logarithm);
            case "ppred" ->
                builtin.takes("x", "y", "op")
                        .about("The comparison `x op y`, with `op` as a string.")
                        .yields(arguments -> arguments.fact("x").isMatrix() ? Fact.MATRIX : Fact.ANY)
                        .lowering(OperatorBuiltins::lowerComparison)
                        .runs(call -> Cells.binary(
                                comparison(call.text("op")), call.value("x"), call.value("y"), call.workspace()));
            case "outer" ->
                builtin.takes("x", "y", "op")
                        .about("Pairs a column with a row under a cell-wise operator, `\"min\"` or `\"max\"`.")
                        .yields(arguments -> Fact.matrix(
                                arguments.fact("x").rows(), arguments.fact("y").cols()))
                        .refinement(OperatorBuiltins::refineOuter)
                        .runs(OperatorBuiltins::outer);
            default -> fromTables(builtin);
        };
    }

    private static void addFunction(List<String> names, String symbol, List<String> aliases) {
        if (Character.isLetter(symbol.charAt(0))) {
            names.add(aliases.isEmpty() ? symbol : symbol + "/" + String.join("/", aliases));
        }
    }

    private static @Nullable Builtin fromTables(Builtin.Builder builtin) {
        for (UnaryOp op : UnaryOp.values()) {
            if (op.symbol().equals(builtin.name())) {
                return builtin.takes("x")
                        .about(
                                op == UnaryOp.ROUND
                                        ? "To the nearest whole number; halves go up."
                                        : "Of a scalar, or of each cell.")
                        .lowersTo(call -> new Expr.Unary(op, argument(call, "x"), call.span()));
            }
        }
        BinaryOp op = BinaryOp.spelled(builtin.name());
        if (op != null) {
            return builtin.takes("x", "y")
                    .about(
                            switch (op) {
                                case XOR -> "Exclusive or; non-zero is true.";
                                case BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT ->
                                    "On 64-bit whole numbers, cell by cell; doubles are truncated. A right shift keeps the sign.";
                                default -> "Of two scalars, or cell by cell.";
                            })
                    .lowersTo(call -> binary(op, call));
        }
        Aggregating aggregating = aggregates().get(builtin.name());
        return aggregating == null
                ? null
                : builtin.takes("x").about(aggregating.summary()).lowersTo(aggregating);
    }

    private static Map<String, Aggregating> aggregates() {
        Map<String, Aggregating> aggregates = new LinkedHashMap<>();
        for (Statistic statistic : Statistic.values()) {
            for (Axis axis : Axis.values()) {
                // The others are declared above, or do not exist.
                boolean isPlain = switch (statistic) {
                    case MEAN, MIN, MAX -> axis != Axis.ALL;
                    case INDEX_MIN, INDEX_MAX -> axis == Axis.ROWS;
                    default -> true;
                };
                if (isPlain) {
                    aggregates.put(Printer.name(new Aggregation(statistic, axis)), new Aggregating(statistic, axis));
                }
            }
        }
        return aggregates;
    }

    private record Aggregating(Statistic statistic, Axis axis) implements Builtin.Lowering {
        String summary() {
            return switch (statistic) {
                case INDEX_MIN, INDEX_MAX ->
                    "For each row, the column of its extreme; of equal ones the last. NaN is passed over.";
                case VARIANCE, SD -> "Of all cells, each row or each column, dividing by n - 1.";
                default -> "Of all cells, each row (giving a column) or each column (giving a row).";
            };
        }

        @Override
        public Expr lower(Expr.BuiltinCall call) {
            return new Expr.Aggregate(new Aggregation(statistic, axis), argument(call, "x"), call.span());
        }
    }

    private static Expr argument(Expr.BuiltinCall call, String parameter) {
        return requireNonNull(call.argument(parameter));
    }

    private static Expr binary(BinaryOp op, Expr.BuiltinCall call) {
        return new Expr.Binary(op, argument(call, "x"), argument(call, "y"), call.span());
    }

    private static Expr logarithm(Expr.BuiltinCall call) {
        Expr natural = new Expr.Unary(UnaryOp.LOG, argument(call, "x"), call.span());
        Expr base = call.argument("base");
        return base == null
                ? natural
                : new Expr.Binary(
                        BinaryOp.DIVIDE, natural, new Expr.Unary(UnaryOp.LOG, base, call.span()), call.span());
    }

    private static Expr lowerComparison(Expr.BuiltinCall call) {
        BinaryOp op = BinaryOp.spelled(Builtin.writtenText(call, "op"));
        return op != null && op.isComparison() ? binary(op, call) : call;
    }

    private static BinaryOp comparison(String symbol) {
        BinaryOp op = BinaryOp.spelled(symbol);
        if (op == null || !op.isComparison()) {
            throw new ScriptError(
                    "ppred does not know the comparison \"" + symbol + "\"", "use <, <=, >, >=, == or !=");
        }
        return op;
    }

    private static Expr refineOuter(Expr.BuiltinCall call, Facts arguments) {
        Fact x = arguments.fact("x");
        Fact y = arguments.fact("y");
        BinaryOp op = BinaryOp.spelled(Builtin.writtenText(call, "op"));
        return op != null && x.isMatrix() && y.isMatrix() && x.cols() == 1 && y.rows() == 1 ? binary(op, call) : call;
    }

    private static Value outer(Invocation call) {
        Matrix row = call.matrix("y");
        if (row.rows() != 1) {
            throw call.wrongType("y", "a row", "transpose it with t");
        }
        BinaryOp op = BinaryOp.spelled(call.text("op"));
        if (op == null) {
            throw new ScriptError(
                    "outer does not know the operator \"" + call.text("op") + "\"",
                    "use a cell-wise operator such as \"*\", \"-\" or \"<=\", or \"min\" or \"max\"");
        }
        return Cells.binary(op, call.column("x"), row, call.workspace());
    }
}
