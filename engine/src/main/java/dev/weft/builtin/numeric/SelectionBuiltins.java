package dev.weft.builtin.numeric;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.BooleanValue;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.cellwise.Matching;
import dev.weft.kernel.frame.Frames;
import dev.weft.kernel.operator.Fact;
import dev.weft.kernel.reorganisation.Filtering;
import dev.weft.runtime.ScriptError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins that drop, replace and look for cells. */
public final class SelectionBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("removeEmpty", "replace", "contains");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "removeEmpty" ->
                builtin.takes("target", "margin", "select?", "empty.return?")
                        .about(
                                "Keeps the `\"rows\"` or `\"cols\"` that have a non-zero cell, or those that `select` marks. If none remain it gives one of zeros, unless `empty.return=FALSE`.")
                        .yields(SelectionBuiltins::removeEmptyFact)
                        .runs(SelectionBuiltins::removeEmpty);
            case "replace" ->
                builtin.takes("target", "pattern", "replacement")
                        .about("Replaces equal cells; NaN matches NaN. In a string, replaces text.")
                        .yields(SelectionBuiltins::replaceFact)
                        .runs(SelectionBuiltins::replace);
            case "contains" ->
                builtin.takes("target", "pattern")
                        .about("Whether a value, or a whole row, occurs.")
                        .yields(Fact.BOOLEAN)
                        .runs(SelectionBuiltins::contains);

            default -> null;
        };
    }

    private static Fact removeEmptyFact(Facts arguments) {
        Fact target = arguments.fact("target");
        String margin = arguments.text("margin");
        long rows = margin.equals("cols") ? target.rows() : Fact.UNKNOWN;
        long cols = margin.equals("rows") ? target.cols() : Fact.UNKNOWN;
        return Facts.grid(target.type(), rows, cols).withDensity(target.density());
    }

    private static Value removeEmpty(Invocation call) {
        Grid target = call.value("target") instanceof Frame frame ? frame : call.matrix("target");
        String margin = call.text("margin");
        boolean byRows = margin.equals("rows");
        if (!byRows && !margin.equals("cols")) {
            throw new ScriptError(
                    "removeEmpty does not know the margin \"" + margin + "\"", "use \"rows\" or \"cols\"");
        }
        Matrix select = call.has("select") ? call.vector("select") : null;
        if (select != null && select.cells() != (byRows ? target.rows() : target.cols())) {
            throw call.mismatch(target, select, "give `select` one cell for each " + (byRows ? "row" : "column"));
        }
        boolean keepsOne = call.flag("empty.return", true);
        if (target instanceof Frame frame) {
            return byRows ? Frames.filterRows(frame, select, keepsOne) : Frames.filterColumns(frame, select, keepsOne);
        }
        if (byRows) {
            Matrix kept = Filtering.rows((Matrix) target, select, call.workspace());
            return kept.rows() == 0 && keepsOne ? Matrix.zeros(1, kept.cols()) : kept;
        }
        Matrix kept = Filtering.columns((Matrix) target, select, call.workspace());
        return kept.cols() == 0 && keepsOne ? Matrix.zeros(kept.rows(), 1) : kept;
    }

    private static Fact replaceFact(Facts arguments) {
        Fact target = arguments.fact("target");
        return target.type().isScalar() ? Fact.STRING : target;
    }

    private static Value replace(Invocation call) {
        Value target = call.value("target");
        if (target instanceof Frame frame) {
            return Frames.replace(frame, call.scalar("pattern"), call.scalar("replacement"));
        }
        if (target instanceof StringValue string) {
            return new StringValue(string.text().replace(call.text("pattern"), call.text("replacement")));
        }
        return Matching.replace(
                call.matrix("target"),
                Frames.number(call.scalar("pattern")),
                Frames.number(call.scalar("replacement")),
                call.workspace());
    }

    private static Value contains(Invocation call) {
        Matrix target = call.matrix("target");
        if (!(call.value("pattern") instanceof Matrix row)) {
            return BooleanValue.of(Matching.containsCell(target, call.number("pattern"), call.workspace()));
        }
        if (row.rows() != 1 || row.cols() != target.cols()) {
            throw call.mismatch(target, row, "look for a scalar, or for a row as wide as the target");
        }
        return BooleanValue.of(Matching.containsRow(target, row));
    }
}
