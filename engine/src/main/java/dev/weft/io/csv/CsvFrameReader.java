package dev.weft.io.csv;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InParallel;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Formulas;
import dev.weft.io.text.Place;
import dev.weft.io.text.ScalarText;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.MemoryGuard;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a csv file as a frame. Any text can be a cell, so no line is taken for a header unasked. */
public final class CsvFrameReader {
    /** What a chunk held, and how many of its last rows had nothing in them. */
    private record Parsed(Frame rows, int blankAtEnd, CsvNumbers numbers) {}

    private static final long BYTES_PER_CELL = 64;
    private static final int RECENT_STRINGS = 1 << 12;

    private final CsvText csv;
    private final FileOptions options;
    private final Place firstRow;
    private final List<ValueType> schema;
    private final List<String> defaultNames;
    private final Set<?> naStrings;
    private final boolean escaped;

    private CsvFrameReader(CsvText csv, FileOptions options, Place firstRow, List<ValueType> schema) {
        this.csv = csv;
        this.options = options;
        this.firstRow = firstRow;
        this.schema = List.copyOf(schema);
        this.defaultNames = Frame.defaultNames(schema.size());
        this.naStrings = options.naStrings();
        this.escaped = options.flag(Option.ESCAPE_FORMULAS, false);
    }

    public static Frame read(Text text, FileOptions options, DataPath source, Workspace workspace) throws IOException {
        boolean header = options.flag(Option.HEADER, false);
        CsvText whole = CsvText.ofFrame(text, options, source);
        CsvText csv = header && !options.hasSidecar() ? CsvTitles.skip(whole) : whole;
        for (TextChunk part : csv.text().parts()) {
            CsvRows row = new CsvRows(part, csv.separator());
            while (row.next()) {
                if (!(row.size() == options.size(Option.COLS) + 1 && isColumnNote(row))
                        && (!row.isBlankLine() || (!header && options.size(Option.COLS) == 1))) {
                    return read(csv, row, options, source, workspace);
                }
            }
        }
        return withoutCells(options, source);
    }

    private static Frame read(CsvText csv, CsvRows row, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        CsvLine first = CsvLine.of(row);
        List<String> given = new ArrayList<>();
        Text rows = csv.text();
        int cols = row.size();
        boolean header = options.flag(Option.HEADER, false);
        if (header) {
            int named = namedColumns(row, options);
            for (int c = 0; c < named; c++) {
                given.add(row.place(c).requireDecoded(text(row, c, options.flag(Option.ESCAPE_FORMULAS, false))));
            }
            rows = rows.from(first.place().chunk(), row.rest());
        }
        rows = RepeatedHeaders.drop(csv, rows);
        if (header) {
            if (new RowNames(first, rows, csv).precedeTheHeader()) {
                csv.refuseDecimalCommas(
                        first, CsvLine.first(1, rows, csv.separator()).get(0), rows);
                given.add(0, "");
            }
            cols = given.size();
        }
        options.checkSize(Option.COLS, cols, source);
        CsvFrameReader reader = new CsvFrameReader(csv, options, first.place(), options.schema(cols, source));
        return reader.assemble(reader.names(given), reader.parse(rows, workspace), source, workspace);
    }

    /** SystemDS puts such lines, one field too long, above the metadata of a transform. */
    private static boolean isColumnNote(CsvRows row) {
        return row.text(0).startsWith("#Meta\u00b7");
    }

    private static Frame withoutCells(FileOptions options, DataPath source) {
        int rows = options.size(Option.ROWS);
        int cols = Math.max(0, options.size(Option.COLS));
        if (rows != 0 && options.size(Option.COLS) != 0) {
            throw source.error("the file is empty", "check that it was saved in full");
        }
        Allocation.checkFrame(0, cols, source);
        return new Frame(Math.max(0, rows), Frame.defaultNames(cols), options.schema(cols, source));
    }

    /** Separators at the end of the header make no columns, unless a stated size or a schema counts them. */
    private static int namedColumns(CsvRows header, FileOptions options) {
        if (options.hasSidecar()
                || options.size(Option.COLS) == header.size()
                || options.schemaSize() == header.size()) {
            return header.size();
        }
        if (header.size() > 1 && header.width() <= 1) {
            throw header.place()
                    .error(
                            "the header names only the first of " + header.size() + " columns, so it may be a title",
                            "pass over the lines above the header with skip=, or name the other columns");
        }
        return Math.max(1, header.width());
    }

    private List<String> names(List<String> given) {
        List<String> names = new ArrayList<>();
        for (int c = 0; c < schema.size(); c++) {
            names.add(c < given.size() && !given.get(c).isEmpty() ? given.get(c) : defaultNames.get(c));
        }
        return names;
    }

    /** A cut inside a quoted field leaves a chunk with an open quote. Then the parts are read again, uncut. */
    private List<Parsed> parse(Text rows, Workspace workspace) throws IOException {
        List<TextChunk> chunks = rows.split();
        try {
            return InParallel.map(workspace, chunks.size(), i -> parse(chunks.get(i)));
        } catch (ScriptError perhapsOfACut) {
            return InParallel.map(
                    workspace, rows.parts().size(), i -> parse(rows.parts().get(i)));
        }
    }

    private Parsed parse(TextChunk chunk) throws IOException {
        CsvRows row = new CsvRows(chunk, csv.separator());
        CsvNumbers numbers = new CsvNumbers(options.decimalMarks());
        List<@Nullable Scalar[]> rows = new ArrayList<>();
        StringValue[] recent = new StringValue[RECENT_STRINGS];
        int blankAtEnd = 0;
        while (row.next()) {
            if ((row.isBlankLine() && schema.size() > 1) || (row.size() > schema.size() && isColumnNote(row))) {
                continue;
            }
            if (row.size() < schema.size() || row.width() > schema.size()) {
                throw row.wrongWidth(schema.size(), firstRow);
            }
            MemoryGuard.charge(BYTES_PER_CELL * schema.size());
            @Nullable Scalar[] cells = new Scalar[schema.size()];
            for (int c = 0; c < cells.length; c++) {
                Scalar cell = cell(row, c, numbers);
                cells[c] = cell instanceof StringValue string ? reused(string, recent) : cell;
            }
            rows.add(cells);
            boolean isLeftover = row.isBare() && !row.isQuotedGap() && !options.fills(options.hasSidecar());
            blankAtEnd = row.isBlankLine() || isLeftover ? blankAtEnd + 1 : 0;
        }
        return new Parsed(inColumns(rows), blankAtEnd, numbers);
    }

    private Frame inColumns(List<@Nullable Scalar[]> rows) {
        Frame frame = new Frame(rows.size(), defaultNames, schema);
        for (int r = 0; r < rows.size(); r++) {
            for (int c = 0; c < schema.size(); c++) {
                frame.set(r, c, rows.get(r)[c]);
            }
        }
        return frame;
    }

    /** Categories repeat, and one copy of each saves memory and cache misses. */
    private static StringValue reused(StringValue cell, StringValue[] recent) {
        int slot = cell.text().hashCode() & (recent.length - 1);
        if (!cell.equals(recent[slot])) {
            recent[slot] = cell;
        }
        return recent[slot];
    }

    private @Nullable Scalar cell(CsvRows row, int col, CsvNumbers numbers) {
        ValueType type = schema.get(col);
        String text = text(row, col, escaped);
        if (naStrings.contains(text)) {
            return null;
        }
        if (text.isEmpty() && type == ValueType.STRING) {
            // Spreadsheets may quote every field; only a program that leaves a sidecar means something by it.
            return row.isQuoted(col) && options.hasSidecar() ? new StringValue("") : null;
        }
        if (text.isEmpty()) {
            boolean fills = options.fills(false) && (type == ValueType.DOUBLE || !Double.isNaN(options.fillValue()));
            return fills ? new DoubleValue(options.fillValue()) : null;
        }
        // An int is parsed here only to note its mark, since 12.000 may be twelve thousand.
        boolean number = (type == ValueType.DOUBLE || type == ValueType.INT) && numbers.parse(row, col);
        if (type != ValueType.DOUBLE || text.equalsIgnoreCase("NA")) {
            return ScalarText.parseCell(text, type, row.place(col));
        }
        if (!number) {
            throw CsvNumbers.notANumber(
                    text, row.place(col), row.place().isSameLine(firstRow) ? CsvNumbers.IF_HEADER : "");
        }
        return new DoubleValue(numbers.value());
    }

    private static String text(CsvRows row, int col, boolean escaped) {
        return escaped ? Formulas.unescape(row.text(col)) : row.text(col);
    }

    /** Rows with nothing in them are nulls. At the end of the file they are leftovers, unless the stated size needs them. */
    private Frame assemble(List<String> names, List<Parsed> chunks, DataPath source, Workspace workspace) {
        List<CsvNumbers> numbers = new ArrayList<>();
        long rows = 0;
        int blankAtEnd = 0;
        for (Parsed chunk : chunks) {
            numbers.add(chunk.numbers());
            rows += chunk.rows().rows();
            blankAtEnd =
                    chunk.blankAtEnd() + (chunk.blankAtEnd() == chunk.rows().rows() ? blankAtEnd : 0);
        }
        CsvNumbers.check(numbers, csv, options);
        Allocation.checkLimits(rows, 0, source);
        int height = (int) Math.max(rows - blankAtEnd, Math.min(rows, options.size(Option.ROWS)));
        options.checkSize(Option.ROWS, height, source);
        Frame frame = new Frame(height, names, schema);
        for (int i = 0, top = 0; top < height; top += chunks.get(i++).rows().rows()) {
            workspace.poll();
            Frame part = chunks.get(i).rows();
            frame.assign(
                    top,
                    0,
                    part.rows() <= height - top ? part : part.slice(new Region(0, 0, height - top, part.cols())));
        }
        return frame;
    }
}
