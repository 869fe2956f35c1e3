package dev.weft.io;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Matrix;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.binary.BinaryFile;
import dev.weft.io.binary.BinaryLayout;
import dev.weft.io.coordinate.CellReader;
import dev.weft.io.coordinate.CellSpill;
import dev.weft.io.coordinate.LibsvmReader;
import dev.weft.io.coordinate.ListedCells;
import dev.weft.io.coordinate.MatrixMarketReader;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.csv.CsvFrameReader;
import dev.weft.io.csv.CsvMatrixReader;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.folder.Parts;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Format;
import dev.weft.io.option.Option;
import dev.weft.io.option.Sidecar;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code read} does: settles the options, picks the format and calls its reader. */
public final class DataReader {
    private static final int MAX_SCALAR_BYTES = 1 << 30;

    private DataReader() {}

    public static Value read(DataPath source, FileOptions given, Workspace workspace) {
        return read(source, given, workspace, null);
    }

    /** @param spill takes a matrix in a format that lists its cells, if it is too large for memory */
    public static Value read(DataPath source, FileOptions given, Workspace workspace, @Nullable CellSpill spill) {
        try (Parts parts = new Parts(source, workspace)) {
            FileOptions options = settle(source, given, workspace);
            ValueType type = options.type(Option.DATA_TYPE, ValueType.MATRIX);
            if (type == ValueType.SCALAR) {
                InputFile file = parts.only(source);
                file.decode(options.encoding(), 0);
                return readScalar(TextChunk.of(file), options.type(Option.VALUE_TYPE, ValueType.DOUBLE));
            }
            Format format = format(parts, options, source);
            Grid grid = format == Format.BINARY
                    ? readBinary(new BinaryFile(parts.only(source)), options, source, workspace)
                    : type == ValueType.FRAME
                            ? readFrame(parts.text(options), format, options, source, workspace)
                            : readMatrix(parts.text(options), format, options, source, workspace, spill);
            options.checkSize(Option.ROWS, grid.rows(), source);
            if (format != Format.LIBSVM) {
                options.checkSize(Option.COLS, grid.cols(), source);
            }
            return grid;
        } catch (IOException e) {
            throw source.cannot("read", e);
        } catch (OutOfMemoryError e) {
            throw Allocation.outOfMemory(source);
        }
    }

    static FileOptions settle(DataPath source, FileOptions given, Workspace workspace) throws IOException {
        DataPath sidecar = source.sidecar();
        return sidecar.isInSight() ? given.withSidecar(Sidecar.read(sidecar, workspace), sidecar) : given;
    }

    /** A banner counts even if the format is given as text, since the line of sizes would pass for a cell. */
    static Format format(Parts parts, FileOptions options, DataPath source) throws IOException {
        if (options.format(Format.TEXT) != Format.TEXT) {
            return options.format(Format.TEXT);
        }
        if (!options.has(Option.FORMAT) && BinaryLayout.startsWithMagic(parts.first())) {
            return Format.BINARY;
        }
        if (MatrixMarketReader.hasBanner(parts.text(options))) {
            return Format.MM;
        }
        if (options.has(Option.FORMAT)) {
            return Format.TEXT;
        }
        return isNamedCsv(source) || isNamedCsv(parts.first().location()) ? Format.CSV : Format.TEXT;
    }

    private static boolean isNamedCsv(DataPath file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        String suffix = file.isNamedGzip() ? DataPath.GZIP : "";
        return name.endsWith(".csv" + suffix) || name.endsWith(".tsv" + suffix);
    }

    private static Matrix readMatrix(
            Text text,
            Format format,
            FileOptions options,
            DataPath source,
            Workspace workspace,
            @Nullable CellSpill spill)
            throws IOException {
        if (format == Format.CSV) {
            return CsvMatrixReader.read(text, options, source, workspace);
        }
        Repeats repeats = format == Format.MM ? Repeats.sum() : Repeats.mustAgree(source);
        ListedCells listed = new ListedCells(source, repeats, workspace, spill);
        return switch (format) {
            case MM -> MatrixMarketReader.read(text, source, listed);
            case LIBSVM -> LibsvmReader.read(text, options, source, listed);
            default -> CellReader.readMatrix(text, options, source, listed);
        };
    }

    private static Frame readFrame(Text text, Format format, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        return switch (format) {
            case CSV -> CsvFrameReader.read(text, options, source, workspace);
            case TEXT -> CellReader.readFrame(text, options, source, workspace);
            default ->
                throw source.error(
                        "the " + format + " format holds no frame", "read a matrix and convert it with as.frame");
        };
    }

    private static Grid readBinary(BinaryFile file, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        ValueType wanted = options.type(Option.DATA_TYPE, file.type());
        if (wanted != file.type()) {
            throw source.error(
                    "this file holds " + file.type().withArticle() + ", not " + wanted.withArticle(),
                    "drop or correct data_type");
        }
        return file.read(workspace);
    }

    /** One line end after the value is no part of it. */
    private static Scalar readScalar(TextChunk file, ValueType type) throws IOException {
        long limit = Math.min(MAX_SCALAR_BYTES, Allocation.roomForText() / 4);
        if (file.bytes() > limit) {
            throw file.location()
                    .error("a scalar is limited to " + limit + " bytes", "read the file as a matrix or a frame");
        }
        StringWriter content = new StringWriter();
        file.reader().transferTo(content);
        Place place = new Place(file, 1, 0);
        String text = place.requireDecoded(content.toString());
        int lineEnd = text.endsWith("\r\n") ? 2 : text.endsWith("\n") || text.endsWith("\r") ? 1 : 0;
        Scalar value = ScalarText.parse(text.substring(0, text.length() - lineEnd), type);
        if (value == null) {
            throw place.error(
                    Place.quote(text.strip()) + " is not " + type.withArticle(),
                    "correct the file, or name its type with value_type=");
        }
        return value;
    }
}
