package dev.weft.io.csv;

import dev.weft.data.Region;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.coordinate.CellList;
import dev.weft.io.coordinate.Repeats;
import dev.weft.io.file.Allocation;
import dev.weft.io.file.Census;
import dev.weft.io.file.DataPath;
import dev.weft.io.file.InParallel;
import dev.weft.io.file.SplitFile;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.kernel.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a csv file as a matrix. Counting the lines first tells each chunk where its rows go, so all threads parse
 * straight into the result and little else is allocated.
 */
public final class CsvMatrixReader {
    private final CsvText csv;
    private final CsvCells parser;
    private final FileOptions options;
    private final DataPath source;
    private final Workspace workspace;
    private final CsvSplits syntax;
    private final int cols;
    private final List<TextChunk> chunks;

    private CsvMatrixReader(CsvText csv, CsvHead.Table table, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        this.csv = csv;
        this.options = options;
        this.source = source;
        this.workspace = workspace;
        this.syntax = new CsvSplits(
                csv.separator(),
                table.firstField(),
                options.decimalMarks(),
                fills(options),
                options.fillValue(),
                options.naStrings());
        this.parser = new CsvCells(syntax, table, source);
        this.cols = table.cols();
        List<TextChunk> parts = new ArrayList<>();
        for (TextChunk part : table.rows().parts()) {
            parts.add(part.withoutFinalLineEnds());
        }
        this.chunks = new Text(parts).split();
    }

    /** Null if the file has no rows. */
    public static @Nullable CsvMatrixReader open(Text text, FileOptions options, DataPath source, Workspace workspace)
            throws IOException {
        CsvText csv = CsvText.ofMatrix(text, options);
        CsvHead.Table table = CsvHead.find(csv, options, fills(options));
        if (table == null) {
            return null;
        }
        options.checkSize(Option.COLS, table.cols(), source);
        return new CsvMatrixReader(csv, table, options, source, workspace);
    }

    public static Matrix read(Text text, FileOptions options, DataPath source, Workspace workspace) throws IOException {
        CsvMatrixReader reader = open(text, options, source, workspace);
        if (reader != null) {
            return reader.read();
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

    /** Checks the whole file as {@link #read} does, but keeps no cell. Null if they take no more than so many bytes. */
    public @Nullable SplitFile index(long mostBytes) throws IOException {
        List<Integer> room = InParallel.map(workspace, chunks.size(), i -> mostRows(chunks.get(i)));
        if (room.stream().mapToDouble(rows -> rows).sum() * cols * Double.BYTES <= mostBytes) {
            return null;
        }
        Census census = new Census();
        int[] checksums = new int[chunks.size()];
        List<CsvCells.Parsed> parsed = InParallel.map(workspace, chunks.size(), i -> {
            double[] cells = Allocation.dense(room.get(i), cols, source).array();
            checksums[i] = SplitFile.checksum(chunks.get(i).content());
            CsvCells.Parsed chunk = parser.parse(chunks.get(i), cells, 0, room.get(i));
            census.add(new DenseMatrix(chunk.rows(), cols, cells));
            return chunk;
        });
        long rows = check(parsed);
        Allocation.checkLimits(rows, 0, source);
        List<SplitFile.Split> splits = new ArrayList<>();
        for (int i = 0, top = 0; i < chunks.size(); top += parsed.get(i++).rows()) {
            if (parsed.get(i).rows() > 0) {
                splits.add(chunks.get(i)
                        .asSplit(checksums[i], new Region(top, 0, parsed.get(i).rows(), cols)));
            }
        }
        return new SplitFile(source.name(), census.shape((int) rows, cols), syntax, splits);
    }

    /** No row is shorter than its separators. */
    private int mostRows(TextChunk chunk) throws IOException {
        TextChunk.LineCount lines = chunk.countLines();
        return (int) Math.min(
                cols == 1 && syntax.fills() ? lines.all() : lines.all() - lines.empty(), chunk.bytes() / cols + 1);
    }

    /** Judges a large file by its first chunk, to avoid a dense array that would be mostly zeros. */
    private boolean mayBeSparse(long rows, int roomOfFirst) throws IOException {
        if (chunks.size() < 8) {
            return false;
        }
        DenseMatrix first = Allocation.dense(roomOfFirst, cols, source);
        int found = parser.parse(chunks.get(0), first.array(), 0, roomOfFirst).rows();
        return Matrix.prefersSparse(rows, cols, first.countNonZeros() * rows / Math.max(1, found));
    }

    private Matrix readDense(List<Integer> room, long mostRows) throws IOException {
        double[] cells = Allocation.dense(mostRows, cols, source).array();
        int[] starts = new int[chunks.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + room.get(i - 1) * cols;
        }
        List<CsvCells.Parsed> parsed = InParallel.map(
                workspace, chunks.size(), i -> parser.parse(chunks.get(i), cells, starts[i], room.get(i)));
        int rows = checkToHold(parsed);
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
        List<CsvCells.Parsed> parsed = InParallel.map(workspace, chunks.size(), i -> {
            double[] cells = Allocation.dense(room.get(i), cols, source).array();
            CsvCells.Parsed chunk = parser.parse(chunks.get(i), cells, 0, room.get(i));
            CellList list = new CellList();
            for (int r = 0; r < chunk.rows(); r++) {
                for (int c = 0; c < cols; c++) {
                    list.add(r, c, cells[r * cols + c]);
                }
            }
            lists[i] = list.trimmed();
            return chunk;
        });
        int rows = checkToHold(parsed);
        for (int i = 0, top = 0; i < lists.length; top += parsed.get(i++).rows()) {
            workspace.poll();
            lists[i].movedDown(top);
        }
        return CellList.toMatrix(List.of(lists), rows, cols, Repeats.mustAgree(source), source, workspace);
    }

    private int checkToHold(List<CsvCells.Parsed> parsed) {
        long rows = check(parsed);
        Allocation.checkSparse(rows, cols, 0, source);
        return (int) rows;
    }

    /** Checks what only the whole file shows, and returns its number of rows. */
    private long check(List<CsvCells.Parsed> parsed) {
        List<CsvNumbers> numbers = new ArrayList<>();
        long rows = 0;
        for (CsvCells.Parsed chunk : parsed) {
            numbers.add(chunk.numbers());
            rows += chunk.rows();
        }
        CsvNumbers.check(numbers, csv, options);
        options.checkSize(Option.ROWS, rows, source);
        return rows;
    }
}
