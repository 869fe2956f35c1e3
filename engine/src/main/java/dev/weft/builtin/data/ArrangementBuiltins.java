package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.ordering.Ordering;
import dev.weft.kernel.reorganisation.Binding;
import dev.weft.kernel.reorganisation.Reshaping;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins that join and reorder rows and columns. */
public final class ArrangementBuiltins implements BuiltinFamily {
    /** An argument of {@code order} that only the optimiser passes: no more rows than these are used. */
    public static final String FIRST_ROWS = "%first";

    @Override
    public List<String> names() {
        return List.of("cbind", "rbind", "append", "rev", "roll", "order");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "cbind" ->
                builtin.takesAtLeast(1, "x, ...")
                        .about("Joins matrices or frames side by side, or those in one list.")
                        .yields(Joining.COLUMNS)
                        .runs(Joining.COLUMNS);
            case "rbind" ->
                builtin.takesAtLeast(1, "x, ...")
                        .about("Stacks matrices or frames, or those in one list.")
                        .yields(Joining.ROWS)
                        .runs(Joining.ROWS);
            case "append" ->
                builtin.takesAtLeast(2, "x, y, ...")
                        .about(
                                "`cbind` for matrices and frames; joins strings with line breaks; adds entries to an unnamed list; joins named lists.")
                        .yields(ArrangementBuiltins::appendFact)
                        .runs(ArrangementBuiltins::append);
            case "rev" ->
                builtin.takes("x")
                        .about("Reverses the order of the rows.")
                        .yields(arguments -> Facts.matrixLike(arguments.get(0)))
                        .runs(call -> Reshaping.reverseRows(call.matrix("x"), call.workspace()));
            case "roll" ->
                builtin.takes("x", "shift")
                        .about(
                                "Moves the rows down by `shift`, or up if it is negative. Those that drop out come in at the other end.")
                        .yields(arguments -> Facts.matrixLike(arguments.fact("x")))
                        .runs(ArrangementBuiltins::roll);
            case "order" ->
                builtin.takes("target", "by?", "decreasing?", "index.return?")
                        .about(
                                "Sorts rows by one column (the first) or a vector of columns. It is stable in both directions, and NaN ranks above infinity. `index.return=TRUE` gives row numbers.")
                        .yields(ArrangementBuiltins::orderFact)
                        .runs(ArrangementBuiltins::order);
            default -> null;
        };
    }

    private static Fact appendFact(Facts arguments) {
        Fact first = arguments.get(0);
        if (first.type() == ValueType.LIST) {
            // A named list takes all the entries of another.
            boolean known = first.rows() != Fact.UNKNOWN;
            for (Fact next : arguments.all().subList(1, arguments.size())) {
                known &= next.type() != ValueType.LIST && next.type() != ValueType.ANY;
            }
            return Facts.list(known ? first.rows() + arguments.size() - 1 : Fact.UNKNOWN);
        }
        if (first.type().isScalar()) {
            return Fact.STRING;
        }
        return first.type() == ValueType.ANY ? Fact.ANY : Joining.COLUMNS.of(arguments);
    }

    private static Value append(Invocation call) {
        if (call.get(0) instanceof ListValue list) {
            if (!list.names().isEmpty()) {
                return appendNamed(list, call);
            }
            ListValue longer = list;
            for (int i = 1; i < call.size(); i++) {
                longer = longer.append(call.get(i));
            }
            return longer;
        }
        if (call.get(0) instanceof Grid) {
            return Joining.COLUMNS.call(call);
        }
        StringValue lines = (StringValue) ((Scalar) call.get(0)).convertTo(ValueType.STRING);
        for (int i = 1; i < call.size(); i++) {
            if (!(call.get(i) instanceof Scalar line)) {
                throw new ScriptError(
                        "append cannot add " + call.get(i).describe() + " to a string", "convert it with toString");
            }
            lines = lines.plus("\n" + line.text());
        }
        return lines;
    }

    private static Value appendNamed(ListValue list, Invocation call) {
        List<Value> entries = new ArrayList<>(list.entries());
        List<String> names = new ArrayList<>(list.names());
        for (Value next : call.all().subList(1, call.size())) {
            if (!(next instanceof ListValue more) || more.names().size() != more.size()) {
                throw new ScriptError(
                        "append cannot add an entry without a name to a named list",
                        "give it one, as in append(L, list(name=x))");
            }
            entries.addAll(more.entries());
            names.addAll(more.names());
        }
        return new ListValue(entries, names);
    }

    private static Value roll(Invocation call) {
        Matrix x = call.matrix("x");
        int moved = Math.floorMod(call.scalar("shift").asLong(), Math.max(1, x.rows()));
        if (moved == 0) {
            return x;
        }
        int kept = x.rows() - moved;
        List<Matrix> parts =
                List.of(x.slice(new Region(kept, 0, moved, x.cols())), x.slice(new Region(0, 0, kept, x.cols())));
        return Binding.stacked(parts, x.rows(), x.cols(), call.workspace());
    }

    private static Fact orderFact(Facts arguments) {
        Fact target = arguments.fact("target");
        Boolean indexReturn = arguments.flag("index.return", false);
        if (arguments.has(FIRST_ROWS)) {
            target = Fact.matrix(Fact.UNKNOWN, target.cols());
        }
        if (indexReturn == null) {
            return Fact.matrix(target.rows(), Fact.UNKNOWN);
        }
        return indexReturn ? Fact.matrix(target.rows(), 1) : Facts.matrixLike(target);
    }

    private static Value order(Invocation call) {
        Matrix target = call.matrix("target");
        double[] numbers =
                call.find("by") instanceof Matrix ? call.vector("by").toArray() : new double[] {call.number("by", 1)};
        int[] columns = new int[numbers.length];
        for (int i = 0; i < columns.length; i++) {
            int number = (int) numbers[i];
            if (number < 1 || number > target.cols()) {
                throw new ScriptError(
                        "order cannot sort " + target.describe() + " by column " + number,
                        "give by= a number from 1 to ncol(target)");
            }
            columns[i] = number - 1;
        }
        boolean decreasing = call.flag("decreasing", false);
        boolean indexes = call.flag("index.return", false);
        long first =
                call.find(FIRST_ROWS) instanceof Scalar count && count.type().isNumeric() ? count.asLong() : 0;
        return columns.length == 1 && first >= 1 && first <= target.rows() / 8
                ? Ordering.firstRows(target, columns[0], decreasing, indexes, (int) first, call.workspace())
                : Ordering.rows(target, columns, decreasing, indexes, call.workspace());
    }
}
