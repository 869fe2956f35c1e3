package dev.weft.io.coordinate;

import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InParallel;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.io.text.Words;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads lines of {@code row col value}: the text format, and the body of a Matrix Market file. */
public final class CellReader {
    private static final String FORM =
            "write each line as `row col value`, or name the file's real format with format=";

    /** The cells of a chunk, and how many lines gave them. */
    record Listed(CellList cells, long lines) {}

    /** What a format does once it has read a line's row and column. */
    interface Entry {
        void read(int row, int col, Words rest, CellList into);
    }

    private CellReader() {}

    public static Matrix readMatrix(Text text, FileOptions options, DataPath source, ListedCells listed)
            throws IOException {
        if (options.size(Option.ROWS) != 0
                && options.size(Option.COLS) != 0
                && text.sample().isEmpty()) {
            throw source.error(
                    "the file is empty", "check that it was saved in full; a matrix of zeros is the line `0 0 0`");
        }
        int rows = options.requiredSize(Option.ROWS, source);
        int cols = options.requiredSize(Option.COLS, source);
        Entry entry = (row, col, rest, into) -> into.add(row, col, rest.nextNumber());
        options.checkListed(list(text, rows, cols, FORM, entry, listed), source);
        return listed.toMatrix(rows, cols);
    }

    /** Returns how many lines gave cells. */
    static long list(Text text, int rows, int cols, String form, Entry entry, ListedCells into) throws IOException {
        List<TextChunk> chunks = text.split();
        long[] found = {0};
        InParallel.Step<Listed> parser = i -> {
            CellList cells = new CellList();
            long lines = forEachLine(new Words(chunks.get(i), form), rows, cols, (row, col, rest) -> {
                entry.read(row, col, rest, cells);
                rest.expectEnd();
            });
            return new Listed(cells.trimmed(), lines);
        };
        into.parse(chunks.size(), parser, listed -> {
            found[0] += listed.lines();
            into.add(listed.cells(), rows, cols);
        });
        return found[0];
    }

    /** A cell that is not listed is null in a column of strings, and zero in any other. */
    public static Frame readFrame(Text text, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        int rows = options.requiredSize(Option.ROWS, source);
        int cols = options.requiredSize(Option.COLS, source);
        Allocation.checkFrame(rows, cols, source);
        List<ValueType> schema = options.schema(cols, source);
        Frame frame = new Frame(rows, Frame.defaultNames(cols), schema);
        Scalar[] unlisted = new Scalar[cols];
        for (int c = 0; c < cols; c++) {
            if (schema.get(c) != ValueType.STRING) {
                workspace.poll();
                unlisted[c] = new IntValue(0).convertTo(schema.get(c));
                for (int r = 0; r < rows; r++) {
                    frame.set(r, c, unlisted[c]);
                }
            }
        }
        List<TextChunk> chunks = text.split();
        long[] found = {0};
        InParallel.inBatches(workspace, chunks.size(), i -> listCells(chunks.get(i), frame), cells -> {
            found[0] += cells.size();
            for (FrameCell cell : cells) {
                Scalar earlier = frame.get(cell.row(), cell.col());
                if (!Objects.equals(earlier, unlisted[cell.col()]) && !Objects.equals(earlier, cell.value())) {
                    throw cell.place().error("an earlier line gives this cell another value", "keep one of the two");
                }
                frame.set(cell.row(), cell.col(), cell.value());
            }
        });
        options.checkListed(found[0], source);
        return frame;
    }

    private record FrameCell(int row, int col, @Nullable Scalar value, Place place) {}

    /** SystemDS keeps notes on the columns of a transform's metadata in the rows -1 and -2. */
    private static List<FrameCell> listCells(TextChunk chunk, Frame frame) throws IOException {
        List<FrameCell> cells = new ArrayList<>();
        Words words = new Words(chunk, FORM, line -> line.startsWith("-1 ") || line.startsWith("-2 ") ? "" : line);
        forEachLine(words, frame.rows(), frame.cols(), (row, col, rest) -> {
            Scalar value =
                    ScalarText.parseCell(unquoted(rest.rest()), frame.schema().get(col), rest.place());
            cells.add(new FrameCell(row, col, value, rest.place()));
        });
        return cells;
    }

    private static String unquoted(String text) {
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
    }

    private interface LineHandler {
        void read(int row, int col, Words rest);
    }

    /** Returns the number of lines, not counting the {@code 0 0 0} that stands for no cell. */
    private static long forEachLine(Words words, int rows, int cols, LineHandler line) throws IOException {
        long lines = 0;
        while (words.nextLine()) {
            long row = words.nextWhole();
            long col = words.nextWhole();
            if (row != 0 || col != 0 || !words.hasWord() || words.nextNumber() != 0) {
                line.read(words.index(row, rows, "row"), words.index(col, cols, "column"), words);
                lines++;
            }
        }
        return lines;
    }
}
