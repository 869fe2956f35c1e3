package dev.weft.builtin.data;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.BuiltinFamily;
import dev.weft.builtin.Casts;
import dev.weft.builtin.Facts;
import dev.weft.builtin.Invocation;
import dev.weft.data.Frame;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.option.ColumnTypes;
import dev.weft.kernel.operator.Fact;
import dev.weft.runtime.ScriptError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-ins that only frames have. */
public final class FrameBuiltins implements BuiltinFamily {
    @Override
    public List<String> names() {
        return List.of("as.frame", "frame", "colnames", "freplicate");
    }

    @Override
    public @Nullable Builtin declare(Builtin.Builder builtin) {
        return switch (builtin.name()) {
            case "as.frame" ->
                builtin.takes("x", "names?")
                        .about("A frame from a matrix or a scalar; `names` lists those of its columns.")
                        .yields(FrameBuiltins::convertedFact)
                        .runs(FrameBuiltins::convert);
            case "frame" ->
                builtin.takes("data", "rows", "cols", "schema?")
                        .about(
                                "Fills with one value, or by rows with `[\"a\", \"b\", ...]`. Columns are strings unless `schema` lists types.")
                        .yields(arguments -> Facts.grid(
                                ValueType.FRAME,
                                arguments.fact("rows").asSize(),
                                arguments.fact("cols").asSize()))
                        .runs(FrameBuiltins::construct);
            case "colnames" ->
                builtin.takes("x")
                        .about("The names of the columns, as a frame of one row.")
                        .yields(arguments ->
                                Facts.grid(ValueType.FRAME, 1, arguments.get(0).cols()))
                        .runs(FrameBuiltins::columnNames);
            case "freplicate" ->
                builtin.takes("x", "row")
                        .about("Repeats a frame of one row to the height of `x`.")
                        .yields(arguments -> Facts.grid(
                                ValueType.FRAME,
                                arguments.fact("x").rows(),
                                arguments.fact("row").cols()))
                        .runs(FrameBuiltins::replicate);

            default -> null;
        };
    }

    private static Fact convertedFact(Facts arguments) {
        Fact x = arguments.fact("x");
        if (x.type().isScalar()) {
            return Facts.grid(ValueType.FRAME, 1, 1);
        }
        return x.type() == ValueType.LIST ? Fact.of(ValueType.FRAME) : Facts.grid(ValueType.FRAME, x.rows(), x.cols());
    }

    private static Value convert(Invocation call) {
        Frame frame = Casts.toFrame(call.value("x"), call.workspace());
        if (!call.has("names")) {
            return frame;
        }
        List<String> names = new ArrayList<>();
        for (Scalar name : scalars(call, "names")) {
            names.add(name.text());
        }
        if (names.size() != frame.cols()) {
            throw call.mismatch(frame, call.value("names"), "give one name for each column");
        }
        Frame named = new Frame(frame.rows(), names, frame.schema());
        named.assign(0, 0, frame);
        return named;
    }

    private static Value construct(Invocation call) {
        int rows = call.count("rows");
        int cols = call.count("cols");
        int cells = Matrix.denseLength(rows, cols);
        List<Scalar> data = scalars(call, "data");
        if (data.size() != 1 && data.size() != cols && data.size() != cells) {
            throw new ScriptError(
                    "frame got " + data.size() + " values for a size of " + rows + " x " + cols,
                    "give one value, one for each column, or one for each cell");
        }
        int given = data.size() == cells ? rows : 1;
        Frame frame = new Frame(given, Frame.defaultNames(cols), schema(call, cols));
        for (int cell = 0; cell < given * cols; cell++) {
            frame.set(cell / cols, cell % cols, data.get(cell % data.size()));
        }
        return given == rows ? frame : frame.rowsAt(new int[rows], rows);
    }

    private static List<ValueType> schema(Invocation call, int cols) {
        List<Scalar> names = call.has("schema") ? scalars(call, "schema") : List.of(new StringValue("STRING"));
        if (names.size() != 1 && names.size() != cols) {
            throw new ScriptError(
                    "frame got " + names.size() + " types for " + cols + " columns",
                    "give one type, or one for each column");
        }
        List<ValueType> types = new ArrayList<>(cols);
        for (int c = 0; c < cols; c++) {
            types.add(ColumnTypes.parse(names.get(c % names.size()).text()));
        }
        return types;
    }

    private static List<Scalar> scalars(Invocation call, String parameter) {
        Value value = call.value(parameter);
        List<Scalar> scalars = new ArrayList<>();
        for (Value entry : value instanceof ListValue list ? list.entries() : List.of(value)) {
            if (!(entry instanceof Scalar scalar)) {
                throw call.wrongType(
                        parameter,
                        "a scalar or a list of scalars",
                        "write them as [\"a\", \"b\"], or convert with as.frame");
            }
            scalars.add(scalar);
        }
        return scalars;
    }

    private static Value columnNames(Invocation call) {
        Frame x = frame(call, "x");
        Frame names = new Frame(1, Frame.defaultNames(x.cols()), Collections.nCopies(x.cols(), ValueType.STRING));
        for (int c = 0; c < x.cols(); c++) {
            names.set(0, c, new StringValue(x.names().get(c)));
        }
        return names;
    }

    private static Value replicate(Invocation call) {
        int rows = frame(call, "x").rows();
        Frame row = frame(call, "row");
        if (row.rows() != 1) {
            throw call.wrongType("row", "a frame of one row", "pick one, as in F[1, ]");
        }
        return row.rowsAt(new int[rows], rows);
    }

    static Frame frame(Invocation call, String parameter) {
        if (call.value(parameter) instanceof Frame frame) {
            return frame;
        }
        throw call.wrongType(parameter, "a frame", "convert it with as.frame");
    }
}
