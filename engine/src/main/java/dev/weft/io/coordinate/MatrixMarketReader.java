package dev.weft.io.coordinate;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.text.Place;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.io.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.DoubleStream;

/** Reads real, integer and pattern matrices in the coordinate and array layouts of Matrix Market. */
public final class MatrixMarketReader {
    public static final String BANNER = "%%MatrixMarket matrix coordinate real general";

    private static final int BYTES_WITH_BANNER = 1 << 12;

    private final DataPath source;
    private final ListedCells listed;
    private final boolean array;
    private final boolean pattern;

    /** What a cell is multiplied by on the other side of the diagonal, or 0 if both sides are listed. */
    private final int mirror;

    private final int rows;
    private final int cols;
    private final long entries;
    private final Text body;

    /** Where the next value of an array goes, and how many there have been. */
    private int nextRow;

    private int nextCol;
    private long valuesRead;

    /** The hashes of the entries below the diagonal less those above it, and how many are above it. */
    private final LongAdder imbalance = new LongAdder();

    private final LongAdder aboveDiagonal = new LongAdder();

    private MatrixMarketReader(Text text, DataPath source, ListedCells listed) throws IOException {
        this.source = source;
        this.listed = listed;
        TextChunk head = text.parts().get(0);
        List<String> lines = firstLines(text);
        int line = bannerLine(lines);
        Place top = new Place(head, Math.max(0, line) + 1, 0);
        String[] banner = line < 0
                ? new String[0]
                : lines.get(line).strip().toLowerCase(Locale.ROOT).split("\\h+");
        if (banner.length != 5) {
            throw top.error(
                    "this is not a Matrix Market banner", "start the file with a line such as `" + BANNER + "`");
        }
        choose(banner, 1, top, "matrix");
        array = choose(banner, 2, top, "coordinate", "array") == 1;
        pattern = (array
                        ? choose(banner, 3, top, "real", "double", "integer")
                        : choose(banner, 3, top, "real", "double", "integer", "pattern"))
                == 3;
        mirror = choose(banner, 4, top, "skew-symmetric", "general", "symmetric") - 1;

        Words sizes = new Words(head, "follow the banner with `rows cols" + (array ? "`" : " entries`"));
        if (!sizes.nextLine()) {
            throw sizes.error("the file ends before the line of sizes");
        }
        rows = nextSize(sizes);
        cols = nextSize(sizes);
        entries = !array ? sizes.nextWhole() : mirror == 0 ? (long) rows * cols : rows * (rows + (long) mirror) / 2;
        sizes.expectEnd();
        if (mirror != 0 && rows != cols) {
            throw sizes.place().error("a " + banner[4] + " matrix must be square", "correct the sizes or the banner");
        }
        body = text.after(head, sizes.place().line());
    }

    public static Matrix read(Text text, DataPath source, ListedCells listed) throws IOException {
        MatrixMarketReader reader = new MatrixMarketReader(text, source, listed);
        reader.checkCount(reader.array ? reader.readArray() : reader.readCoordinates());
        reader.checkOneTriangle();
        return listed.toMatrix(reader.rows, reader.cols);
    }

    public static boolean hasBanner(Text text) throws IOException {
        return bannerLine(firstLines(text)) >= 0;
    }

    private static List<String> firstLines(Text text) throws IOException {
        return List.of(text.parts()
                .get(0)
                .start(BYTES_WITH_BANNER)
                .replace("\r\n", "\n")
                .replace('\r', '\n')
                .split("\n", -1));
    }

    /** Counts from 0, and is -1 if there is none. Fortran indents the banner, and printf leaves one of its percent signs. */
    private static int bannerLine(List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip().toLowerCase(Locale.ROOT);
            if (line.startsWith("%%matrixmarket") || line.startsWith("%matrixmarket")) {
                return i;
            }
            if (!line.isEmpty() && !line.startsWith("%") && !line.startsWith("#")) {
                break;
            }
        }
        return -1;
    }

    private static int choose(String[] banner, int word, Place top, String... supported) {
        int choice = List.of(supported).indexOf(banner[word]);
        if (choice < 0) {
            throw top.inColumn(word + 1)
                    .error(
                            Place.quote(banner[word]) + " is not supported here",
                            "Weft reads " + String.join(", ", supported));
        }
        return choice;
    }

    private static int nextSize(Words sizes) {
        long size = sizes.nextWhole();
        if (size < 0 || size > Matrix.MAX_STORED) {
            throw sizes.error(Place.quote(sizes.word()) + " is not a size from 0 to " + Matrix.MAX_STORED);
        }
        return (int) size;
    }

    private long readCoordinates() throws IOException {
        String form = "write each line as `row col" + (pattern ? "`" : " value`") + ", as the banner says";
        CellReader.Entry entry = (row, col, rest, into) -> {
            double value = pattern ? 1 : rest.nextNumber();
            if (mirror != 0 && value != 0) {
                noteSide(row, col, value, rest);
            }
            add(row, col, value, into);
        };
        return CellReader.list(body, rows, cols, form, entry, listed);
    }

    /** Values go down each column in turn; with a mirror, only from the diagonal on. */
    private long readArray() throws IOException {
        List<TextChunk> chunks = body.split();
        nextRow = firstRow(0);
        listed.parse(chunks.size(), i -> readValues(chunks.get(i)), this::place);
        return valuesRead;
    }

    private void place(double[] run) {
        valuesRead += run.length;
        if (valuesRead <= entries) {
            CellList cells = new CellList();
            for (double value : run) {
                add(nextRow, nextCol, value, cells);
                nextRow = nextRow + 1 < rows ? nextRow + 1 : firstRow(++nextCol);
            }
            listed.add(cells.trimmed(), rows, cols);
        }
    }

    private int firstRow(int col) {
        return mirror == 0 ? 0 : mirror > 0 ? col : col + 1;
    }

    /** Several values on a line would look like a row, which they are not. */
    private static double[] readValues(TextChunk chunk) throws IOException {
        DoubleStream.Builder values = DoubleStream.builder();
        Words words = new Words(chunk, "write one value on each line, going down each column in turn");
        while (words.nextLine()) {
            values.add(words.nextNumber());
            words.expectEnd();
        }
        return values.build().toArray();
    }

    private void add(int row, int col, double value, CellList into) {
        into.add(row, col, value);
        if (mirror != 0 && value != 0 && row != col) {
            into.add(col, row, mirror * value);
        }
    }

    private void noteSide(int row, int col, double value, Words line) {
        if (row > col) {
            imbalance.add(hash(row, col, value));
        } else if (row < col) {
            imbalance.add(-hash(col, row, mirror * value));
            aboveDiagonal.increment();
        } else if (mirror < 0) {
            throw line.place()
                    .error("a skew-symmetric matrix has zeros on its diagonal", "correct the line or the banner");
        }
    }

    private static long hash(int row, int col, double value) {
        long cell = new SplittableRandom(((long) row << Integer.SIZE) | col).nextLong();
        return new SplittableRandom(cell ^ Double.doubleToLongBits(value)).nextLong();
    }

    /** Entries add up, so a matrix that is listed in full and mirrored too would be doubled off its diagonal. */
    private void checkOneTriangle() {
        if (aboveDiagonal.sum() > 0 && imbalance.sum() == 0) {
            throw source.error(
                    "the banner says that one triangle is listed, but each entry off the diagonal is there on both sides",
                    "end the banner in `general`, or list one triangle only");
        }
    }

    private void checkCount(long found) {
        if (found != entries) {
            throw source.error(
                    "the header announces " + entries + " entries, but " + found + " follow",
                    "check that the file is complete, and correct its line of sizes");
        }
    }
}
