package dev.weft.io;

import dev.weft.data.Grid;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.io.coordinate.CellSpill;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InputFile;
import dev.weft.io.folder.Parts;
import dev.weft.io.format.FileFormat;
import dev.weft.io.format.Formats;
import dev.weft.io.format.Reading;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.option.Sidecar;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.io.StringWriter;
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
            Reading file = new Reading(parts, options, source, workspace, spill);
            FileFormat format = Formats.of(file);
            if (file.wantsFrame() && !format.holdsFrames()) {
                throw source.error(
                        "the " + format.name() + " format holds no frame",
                        "read a matrix and convert it with as.frame");
            }
            Grid grid = format.read(file);
            file.checkType(grid.type());
            checkSize(format, file, grid.rows(), grid.cols());
            return grid;
        } catch (IOException e) {
            throw source.cannot("read", e);
        } catch (OutOfMemoryError e) {
            throw Allocation.outOfMemory(source);
        }
    }

    static FileOptions settle(DataPath source, FileOptions given, Workspace workspace) throws IOException {
        DataPath sidecar = source.sidecar();
        return sidecar.isInSight()
                ? given.withSidecar(Sidecar.read(sidecar, Formats::named, workspace), sidecar)
                : given;
    }

    static void checkSize(FileFormat format, Reading file, long rows, long cols) {
        file.options().checkSize(Option.ROWS, rows, file.source());
        if (format.countsAllColumns()) {
            file.options().checkSize(Option.COLS, cols, file.source());
        }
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
