package dev.weft.exec.interpreter;

import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.program.Subscripts;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** Executable subscripts: they turn a script's indexes, which count from 1, into a checked region. */
public final class Selector {
    private final @Nullable Evaluator rowFrom;
    private final @Nullable Evaluator rowTo;
    private final @Nullable Evaluator colFrom;
    private final @Nullable Evaluator colTo;
    private final Span span;

    public Selector(Subscripts subscripts, EvaluatorBuilder evaluators, Span span) {
        this.rowFrom = evaluators.buildOptional(subscripts.rows().from());
        this.rowTo = evaluators.buildOptional(subscripts.rows().to());
        this.colFrom = evaluators.buildOptional(subscripts.cols().from());
        this.colTo = evaluators.buildOptional(subscripts.cols().to());
        this.span = span;
    }

    public Region select(Value target, SymbolTable table) {
        try {
            long rows = Slices.rows(target);
            long cols = Slices.cols(target);
            long top = rowFrom == null ? 1 : index(rowFrom.evaluate(table), target);
            long bottom = rowFrom == null ? rows : rowTo == null ? top : index(rowTo.evaluate(table), target);
            long left = colFrom == null ? 1 : index(colFrom.evaluate(table), target);
            long right = colFrom == null ? cols : colTo == null ? left : index(colTo.evaluate(table), target);
            if (rowFrom != null) {
                check(top, bottom, rows, "row", target);
            }
            if (colFrom != null) {
                check(left, right, cols, "column", target);
            }
            return new Region(top - 1, left - 1, bottom - top + 1, right - left + 1);
        } catch (ScriptError e) {
            throw e.at(span);
        }
    }

    /** The region of one cell, with the same checks. */
    public static Region cell(Value target, long row, long col) {
        check(row, row, Slices.rows(target), "row", target);
        check(col, col, Slices.cols(target), "column", target);
        return new Region(row - 1, col - 1, 1, 1);
    }

    private static long index(Value index, Value target) {
        if (index instanceof IntValue whole) {
            return whole.value();
        }
        if (index instanceof StringValue name && target instanceof ListValue list) {
            int position = list.names().indexOf(name.text());
            if (position < 0) {
                throw new ScriptError(
                        "the list has no entry named \"" + name.text() + "\"",
                        list.names().isEmpty()
                                ? "its entries have no names; index it by position"
                                : "its names are " + list.names());
            }
            return position + 1L;
        }
        if (index instanceof Scalar number) {
            return number.asLong();
        }
        throw new ScriptError(
                "an index must be a number, but this is " + index.describe(),
                "use as.scalar for one index, a:b for a range, or removeEmpty with select for a set of rows");
    }

    private static void check(long from, long to, long size, String axis, Value target) {
        if (from < 1 || to > size || from > to) {
            throw outside(from, to, size, target instanceof ListValue ? "list" : axis, target);
        }
    }

    private static ScriptError outside(long from, long to, long size, String axis, Value target) {
        if (from > to) {
            return new ScriptError(
                    "the " + axis + " range " + from + ":" + to + " is reversed",
                    "a range cannot be empty or run backward; guard it with an if");
        }
        String index = from == to ? " index " + from : " range " + from + ":" + to;
        return new ScriptError(
                "the " + axis + index + " is out of bounds for " + target.describe(),
                size == 0 ? "there is nothing to index; guard it with an if" : "indexes run from 1 to " + size);
    }
}
