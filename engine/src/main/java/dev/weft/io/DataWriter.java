package dev.weft.io;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Matrix;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.binary.BinaryWriter;
import dev.weft.io.coordinate.MatrixMarketReader;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.NonZeros;
import dev.weft.io.folder.Replacement;
import dev.weft.io.option.ColumnTypes;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Format;
import dev.weft.io.option.Option;
import dev.weft.io.option.Sidecar;
import dev.weft.io.text.Formulas;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumMap;
import java.util.Map;

/** What {@code write} does: writes a value in its format, and a sidecar that lets {@code read} restore it. */
public final class DataWriter {
    private final FileOptions options;
    private final Workspace workspace;
    private final Map<Option, Object> sidecar = new EnumMap<>(Option.class);

    private DataWriter(FileOptions options, Workspace workspace) {
        this.options = options;
        this.workspace = workspace;
    }

    public static void write(Value value, DataPath target, FileOptions options, Workspace workspace) {
        Format format = value instanceof Scalar ? Format.TEXT : options.format(Format.TEXT);
        if (value instanceof ListValue) {
            throw new ScriptError("cannot write a list", "write its entries one by one");
        }
        if (value instanceof Frame && (format == Format.MM || format == Format.LIBSVM)) {
            throw new ScriptError(
                    "the " + format + " format holds no frame", "use csv, text or binary, or convert with as.matrix");
        }
        DataWriter writer = new DataWriter(options, workspace);
        try (Replacement replacement = new Replacement(target)) {
            try (OutputStream out = replacement.openData(workspace)) {
                writer.write(value, format, out);
            }
            if (format != Format.MM) {
                replacement.writeSidecar(Sidecar.encode(writer.sidecar));
            }
            replacement.commit();
        } catch (IOException e) {
            throw target.cannot("write", e);
        }
    }

    private void write(Value value, Format format, OutputStream out) throws IOException {
        sidecar.put(Option.FORMAT, format);
        if (options.has(Option.DESCRIPTION)) {
            sidecar.put(Option.DESCRIPTION, options.text(Option.DESCRIPTION, ""));
        }
        TextWriters text = new TextWriters(out, workspace);
        if (value instanceof Scalar scalar) {
            writeScalar(scalar, text);
            return;
        }
        Grid grid = (Grid) value;
        long nonZeros = describe(grid);
        switch (format) {
            case BINARY -> BinaryWriter.write(grid, out, workspace);
            case CSV -> writeCsv(grid, text);
            case LIBSVM -> writeLibsvm((Matrix) grid, text);
            case MM -> {
                text.text(MatrixMarketReader.BANNER + "\n" + grid.rows() + " " + grid.cols() + " " + nonZeros + "\n");
                text.cells((Matrix) grid);
            }
            case TEXT -> {
                if (grid instanceof Frame frame) {
                    sidecar.put(Option.NNZ, text.cells(frame));
                } else if (nonZeros > 0) {
                    text.cells((Matrix) grid);
                } else {
                    text.text("0 0 0\n");
                }
            }
        }
    }

    /** Readers drop one final line end, so a string that has its own gets a spare. */
    private void writeScalar(Scalar scalar, TextWriters out) throws IOException {
        sidecar.put(Option.DATA_TYPE, ValueType.SCALAR);
        sidecar.put(Option.VALUE_TYPE, scalar.type());
        String text = ScalarText.format(scalar);
        out.text(text + (text.endsWith("\n") ? "\n" : text.endsWith("\r") ? "\r" : ""));
    }

    /** Returns the non-zeros of a matrix. */
    private long describe(Grid grid) {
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
            return 0;
        }
        long nonZeros = NonZeros.count((Matrix) grid, workspace);
        sidecar.put(Option.VALUE_TYPE, ValueType.DOUBLE);
        sidecar.put(Option.NNZ, nonZeros);
        return nonZeros;
    }

    private void writeCsv(Grid grid, TextWriters out) throws IOException {
        String sep = separator(Option.SEP, ",");
        boolean header = options.flag(Option.HEADER, false);
        sidecar.put(Option.HEADER, header);
        boolean escape = grid instanceof Frame frame
                && options.flag(Option.ESCAPE_FORMULAS, true)
                && Formulas.occurIn(frame, workspace);
        if (escape) {
            sidecar.put(Option.ESCAPE_FORMULAS, true);
        }
        if (header) {
            out.csvHeader(grid instanceof Frame frame ? frame.names() : Frame.defaultNames(grid.cols()), sep, escape);
        }
        if (grid instanceof Frame frame) {
            out.csv(frame, sep, escape);
        } else {
            out.csv((Matrix) grid, sep, options.flag(Option.SPARSE, false));
        }
    }

    private void writeLibsvm(Matrix matrix, TextWriters out) throws IOException {
        if (matrix.cols() == 0) {
            throw new ScriptError(
                    "libsvm needs a last column for the label, but the matrix has no columns", "use another format");
        }
        String sep = separator(Option.SEP, " ");
        String indSep = separator(Option.IND_SEP, ":");
        if (sep.equals(indSep)) {
            throw new ScriptError("`sep` and `indSep` are both " + Place.quote(sep), "give two different separators");
        }
        sidecar.put(Option.COLS, matrix.cols() - 1);
        out.libsvm(matrix, sep, indSep);
    }

    private String separator(Option option, String absent) {
        String separator = options.text(option, absent);
        for (int i = 0; i < separator.length(); i++) {
            char c = separator.charAt(i);
            if (Character.isLetterOrDigit(c) || c == '.' || c == '-') {
                throw new ScriptError(
                        "`" + option.key() + "` cannot be " + Place.quote(separator)
                                + ", which could be part of a number",
                        "use a separator without letters, digits, points and minus signs");
            }
        }
        sidecar.put(option, separator);
        return separator;
    }
}
