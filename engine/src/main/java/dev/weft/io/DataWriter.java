package dev.weft.io;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.NonZeros;
import dev.weft.io.folder.Replacement;
import dev.weft.io.format.FileFormat;
import dev.weft.io.format.Formats;
import dev.weft.io.format.TextWriters;
import dev.weft.io.format.Writing;
import dev.weft.io.option.ColumnTypes;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.option.Sidecar;
import dev.weft.io.text.ScalarText;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.Map;

/** What {@code write} does: writes a value in its format, and a sidecar that lets {@code read} restore it. */
public final class DataWriter {
    private DataWriter() {}

    public static void write(Value value, DataPath target, FileOptions options, Workspace workspace) {
        FileFormat format = value instanceof Scalar || !options.has(Option.FORMAT)
                ? Formats.DEFAULT
                : Formats.named(options.text(Option.FORMAT, ""));
        if (value instanceof ListValue) {
            throw new ScriptError("cannot write a list", "write its entries one by one");
        }
        if (value instanceof Frame && !format.holdsFrames()) {
            throw new ScriptError(
                    "the " + format.name() + " format holds no frame",
                    "use csv, text or binary, or convert with as.matrix");
        }
        Map<Option, Object> sidecar = new EnumMap<>(Option.class);
        sidecar.put(Option.FORMAT, format.name());
        if (options.has(Option.DESCRIPTION)) {
            sidecar.put(Option.DESCRIPTION, options.text(Option.DESCRIPTION, ""));
        }
        try (Replacement replacement = new Replacement(target)) {
            try (OutputStream out = replacement.openData(workspace)) {
                Writing file = new Writing(out, options, sidecar, workspace);
                if (value instanceof Grid grid) {
                    describe(grid, sidecar, workspace);
                    format.write(grid, file);
                } else {
                    writeScalar((Scalar) value, sidecar, file.text());
                }
            }
            if (format.writesSidecar()) {
                replacement.writeSidecar(Sidecar.encode(sidecar));
            }
            replacement.commit();
        } catch (IOException e) {
            throw target.cannot("write", e);
        }
    }

    /** Readers drop one final line end, so a string that has its own gets a spare. */
    private static void writeScalar(Scalar scalar, Map<Option, Object> sidecar, TextWriters out) throws IOException {
        sidecar.put(Option.DATA_TYPE, ValueType.SCALAR);
        sidecar.put(Option.VALUE_TYPE, scalar.type());
        String text = ScalarText.format(scalar);
        out.text(text + (text.endsWith("\n") ? "\n" : text.endsWith("\r") ? "\r" : ""));
    }

    private static void describe(Grid grid, Map<Option, Object> sidecar, Workspace workspace) {
        sidecar.put(Option.DATA_TYPE, grid.type());
        sidecar.put(Option.ROWS, grid.rows());
        sidecar.put(Option.COLS, grid.cols());
        if (grid instanceof Frame frame) {
            StringBuilder schema = new StringBuilder();
            for (ValueType type : frame.schema()) {
                schema.append(ColumnTypes.name(type)).append(',');
            }
            if (frame.cols() > 0) {
                sidecar.put(Option.SCHEMA, schema);
            }
        } else {
            sidecar.put(Option.VALUE_TYPE, ValueType.DOUBLE);
            sidecar.put(Option.NNZ, NonZeros.count((Matrix) grid, workspace));
        }
    }
}
