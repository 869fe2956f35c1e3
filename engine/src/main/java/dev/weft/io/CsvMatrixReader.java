package dev.weft.io;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads a csv file as a matrix. Counting the lines first tells each chunk where its rows go, so all threads parse
 * straight into the result and little else is allocated.
 */
final class CsvMatrixReader {
    /** What a chunk held. */
    private record Parsed(int rows, CsvNumbers numbers) {}

    private final CsvText csv;
    private final CsvHead.Table table;
    private final FileOptions options;
    private final DataPath source;
    private final Workspace workspace;
    private final boolean fills;
    private final Set<?> naStrings;
    private final int cols;
    private final List<TextChunk> chunks;

    private CsvMatrixReader(CsvText csv, CsvHead.Table table, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        this.csv = csv;
        this.table = table;
        this.options = options;
        this.source = source;
        this.workspace = workspace;
        this.fills = fills(options);
        this.naStrings = options.naStrings();
        this.cols = table.cols();
        List<TextChunk> parts = new ArrayList<>();
        for (TextChunk part : table.rows().parts()) {
            parts.add(part.withoutFinalLineEnds());
        }
        this.chunks = new Text(parts).split();
    }

    static Matrix read(Text text, FileOptions options, DataPath source, Workspace workspace) throws IOException {
        CsvText csv = CsvText.ofMatrix(text, options);
        CsvHead.Table table = CsvHead.find(csv, options, fills(options));
        if (table != null) {
            options.checkSize(Option.COLS, table.cols(), source);
            return new CsvMatrixReader(csv, table, options, source, workspace).read();
        }
        int rows = options.size(Option.ROWS);
        int cols = options.size(Option.COLS);
        if (rows != 0 && cols != 0) {
            throw new Place(text.parts().get(0), 1, 0)
                    .error(
                            "the file is empty or has no row of numbers",
                            "check that it was saved in full; text is read with data_type=\"frame\"");
        }
        return DenseMatrix.allocate(Math.max(rows, 0), Math.max(cols, 0));
    }

    private static boolean fills(FileOptions options) {
        return options.fills(options.hasSidecar()) || options.naStrings().contains("");
    }

    private Matrix read() throws IOException {
        List<Integer> room = InParallel.map(workspace, chunks.size(), i -> mostRows(chunks.get(i)));
        long rows = 0;
        for (int count : room) {
            rows += count;
        }
        return mayBeSparse(rows, room.get(0)) ? readSparse(room) : readDense(room, rows);
    }

    /** No row is shorter than its separators. */
    private int mostRows(TextChunk chunk) throws IOException {
        TextChunk.LineCount lines = chunk.countLines();
        return (int) Math.min(cols == 1 && fills ? lines.all() : lines.all() - lines.empty(), chunk.bytes() / cols + 1);
    }

    /** Judges a large file by its first chunk, to avoid a dense array that would be mostly zeros. */
    private boolean mayBeSparse(long rows, int roomOfFirst) throws IOException {
        if (chunks.size() < 8) {
            return false;
        }
        DenseMatrix first = Allocation.dense(roomOfFirst, cols, source);
        int found = parse(chunks.get(0), first.array(), 0, roomOfFirst).rows();
        return Matrix.prefersSparse(rows, cols, first.countNonZeros() * rows / Math.max(1, found));
    }

    private Matrix readDense(List<Integer> room, long mostRows) throws IOException {
        double[] cells = Allocation.dense(mostRows, cols, source).array();
        int[] starts = new int[chunks.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + room.get(i - 1) * cols;
        }
        List<Parsed> parsed =
                InParallel.map(workspace, chunks.size(), i -> parse(chunks.get(i), cells, starts[i], room.get(i)));
        int rows = check(parsed);
        for (int i = 0, end = 0; i < starts.length; end += parsed.get(i++).rows() * cols) {
            if (end < starts[i]) {
                workspace.poll();
                System.arraycopy(cells, starts[i], cells, end, parsed.get(i).rows() * cols);
            }
        }
        return Allocation.inBestFormat(new DenseMatrix(rows, cols, cells), workspace);
    }

    private Matrix readSparse(List<Integer> room) throws IOException {
        CellList[] lists = new CellList[chunks.size()];
        List<Parsed> parsed = InParallel.map(workspace, chunks.size(), i -> {
            double[] cells = Allocation.dense(room.get(i), cols, source).array();
            Parsed chunk = parse(chunks.get(i), cells, 0, room.get(i));
            CellList list = new CellList();
            for (int r = 0; r < chunk.rows(); r++) {
                for (int c = 0; c < cols; c++) {
                    list.add(r, c, cells[r * cols + c]);
                }
            }
            lists[i] = list.trimmed();
            return chunk;
        });
        int rows = check(parsed);
        for (int i = 0, top = 0; i < lists.length; top += parsed.get(i++).rows()) {
            workspace.poll();
            lists[i].movedDown(top);
        }
        return CellList.toMatrix(List.of(lists), rows, cols, source, workspace);
    }

    /** Checks what only the whole file shows, and returns its number of rows. */
    private int check(List<Parsed> parsed) {
        List<CsvNumbers> numbers = new ArrayList<>();
        long rows = 0;
        for (Parsed chunk : parsed) {
            numbers.add(chunk.numbers());
            rows += chunk.rows();
        }
        CsvNumbers.check(numbers, csv, options);
        options.checkSize(Option.ROWS, rows, source);
        Allocation.checkSparse(rows, cols, 0, source);
        return (int) rows;
    }

    private Parsed parse(TextChunk chunk, double[] into, int start, int room) throws IOException {
        CsvRows row = new CsvRows(chunk, csv.separator());
        CsvNumbers numbers = new CsvNumbers(options);
        int rows = 0;
        while (row.next()) {
            if (row.isBare() && (!fills || (row.size() == 1 && cols > 1))) {
                continue;
            }
            if (row.size() != cols) {
                checkWidth(row);
            }
            if (rows == room) {
                throw source.error("the file changed while it was read", "read it once it is complete");
            }
            parseRow(row, numbers, into, start + rows++ * cols);
        }
        return new Parsed(rows, numbers);
    }

    private void parseRow(CsvRows row, CsvNumbers numbers, double[] into, int start) {
        for (int c = 0; c < cols; c++) {
            if (!naStrings.isEmpty() && naStrings.contains(row.text(c).strip())) {
                into[start + c] = Double.NaN;
            } else {
                into[start + c] = numbers.parse(row, c) ? numbers.value() : valueOfGap(row, c);
            }
        }
    }

    private double valueOfGap(CsvRows row, int field) {
        if (!row.text(field).isBlank()) {
            throw CsvNumbers.notANumber(row.text(field), row.place(field), mayBeHeader(row.place()));
        }
        if (!fills && !options.assumesZero(row.place(field))) {
            throw emptyField(row.place(field));
        }
        return options.fillValue();
    }

    private boolean mayBeHeader(Place place) {
        return !table.belowText() && place.isSameLine(table.firstRow());
    }

    private void checkWidth(CsvRows row) {
        if (row.size() < cols) {
            throw row.wrongWidth(cols, table.firstRow());
        }
        for (int field = cols; field < row.size(); field++) {
            if (!row.isEmpty(field)) {
                // Then the first row did not end in a spare separator, but in a gap.
                throw field < table.firstRowFields() && !fills
                        ? emptyField(table.firstRow().inColumn(cols + 1))
                        : row.wrongWidth(cols, table.firstRow());
            }
        }
    }

    private ScriptError emptyField(Place place) {
        return place.error(
                "this field is empty, which could mean zero or a missing value",
                "add fill=TRUE to read empty fields as 0, or default=NaN to read them as missing"
                        + (mayBeHeader(place) ? "; if this line is a header, add header=TRUE" : ""));
    }
}
