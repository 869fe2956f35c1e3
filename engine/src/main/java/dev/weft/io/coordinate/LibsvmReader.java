package dev.weft.io.coordinate;

import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.DataPath;
import dev.weft.io.option.FileOptions;
import dev.weft.io.option.Option;
import dev.weft.io.text.Text;
import dev.weft.io.text.TextChunk;
import dev.weft.io.text.Words;
import java.io.IOException;
import java.util.List;

/** Reads lines of {@code label index:value ...}. The label becomes a last column; a query id after it is dropped. */
public final class LibsvmReader {
    /** @param listed how many features there were, and labels other than 0 */
    private record Rows(CellList cells, int count, long listed) {}

    private final int features;
    private final String sep;

    /** SystemDS writes commas unless it is told otherwise, and leaves them out of the sidecar. */
    private final boolean takesCommas;

    private final String indSep;

    /** If so, {@code cols} cannot have counted the label. */
    private volatile boolean hasLastFeature;

    private LibsvmReader(int features, FileOptions options) {
        this.features = features;
        this.sep = options.text(Option.SEP, " ");
        this.indSep = options.text(Option.IND_SEP, ":");
        this.takesCommas = !options.has(Option.SEP);
    }

    public static Matrix read(Text text, FileOptions options, DataPath source, ListedCells listed) throws IOException {
        int rows = options.requiredSize(Option.ROWS, source);
        LibsvmReader reader = new LibsvmReader(options.requiredSize(Option.COLS, source), options);
        List<TextChunk> chunks = text.split();
        if (options.mayCountLabel() && listed.maySpill()) {
            // The width has to be known before any cell leaves memory.
            listed.parse(chunks.size(), i -> reader.read(chunks.get(i)), unused -> {});
        }
        long[] found = {0};
        long[] cellsFound = {0};
        listed.parse(chunks.size(), i -> reader.read(chunks.get(i)), chunk -> {
            CellList cells = chunk.cells().movedDown((int) found[0]);
            found[0] += chunk.count();
            cellsFound[0] += chunk.listed();
            if (reader.cols(options) == reader.features) {
                cells.moveColumn(reader.features, reader.features - 1);
            }
            if (found[0] <= rows) {
                listed.add(cells, rows, reader.cols(options));
            }
        });
        options.checkSize(Option.ROWS, found[0], source);
        options.checkListed(cellsFound[0], source);
        return listed.toMatrix(rows, reader.cols(options));
    }

    /** With the label, once every line has been seen. */
    private int cols(FileOptions options) {
        return options.mayCountLabel() && features > 0 && !hasLastFeature ? features : features + 1;
    }

    private Rows read(TextChunk chunk) throws IOException {
        String form = "write each line as `label" + sep + "index" + indSep + "value ...`, or set sep= and indSep=";
        Words words = new Words(chunk, form, this::spaced);
        CellList cells = new CellList();
        int row = 0;
        long listed = 0;
        for (; words.nextLine(); row++) {
            double label = words.nextNumber();
            words.skipWordWith("qid:");
            listed += label == 0 ? 0 : 1;
            for (; words.hasWord(); listed++) {
                int feature = words.index(words.nextKey(), features, "feature");
                cells.add(row, feature, words.keyedValue());
                if (feature == features - 1 && !hasLastFeature) {
                    hasLastFeature = true;
                }
            }
            cells.add(row, features, label);
        }
        return new Rows(cells.trimmed(), row, listed);
    }

    /** The line with the usual separators. The longer goes first, as it may contain the other. */
    private String spaced(String line) {
        if (sep.equals(" ") && indSep.equals(":")) {
            return takesCommas ? line.replace(',', ' ') : line;
        }
        // No line holds a line break, so these can stand in for the two meanwhile.
        String marked = sep.length() > indSep.length()
                ? line.replace(sep, "\r").replace(indSep, "\n")
                : line.replace(indSep, "\n").replace(sep, "\r");
        return marked.replace(takesCommas ? ',' : ' ', ' ').replace('\r', ' ').replace('\n', ':');
    }
}
