package dev.weft.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.ExternalMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.SparseMatrix;
import dev.weft.io.file.NonZeros;
import dev.weft.io.file.Pipeline;
import dev.weft.io.text.Formulas;
import dev.weft.io.text.ScalarText;
import dev.weft.io.text.Words;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.LongAdder;

/** Writes the text formats. */
public final class TextWriters {
    private static final int PIECE_CELLS = 1 << 13;

    private interface Speller {
        void spell(Region piece, StringBuilder text);
    }

    private final OutputStream out;
    private final Workspace workspace;

    TextWriters(OutputStream out, Workspace workspace) {
        this.out = out;
        this.workspace = workspace;
    }

    public void text(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void cells(Matrix matrix) throws IOException {
        write(
                matrix,
                true,
                (piece, text) -> NonZeros.forEach(
                        matrix,
                        piece,
                        (row, col, value) -> ScalarText.append(position(text, row, col), value)
                                .append('\n')));
    }

    /**
     * Returns how many cells it lists. An unlisted one would read back as zero in a column that is not of strings, so
     * there a null is {@code NA}.
     */
    long cells(Frame frame) throws IOException {
        LongAdder listed = new LongAdder();
        write(frame, false, (piece, text) -> {
            for (int r = piece.row(); r < piece.row() + piece.rows(); r++) {
                for (int c = piece.col(); c < piece.col() + piece.cols(); c++) {
                    Scalar cell = frame.get(r, c);
                    if (cell != null || frame.schema().get(c) != ValueType.STRING) {
                        listed.increment();
                        position(text, r, c)
                                .append(cell == null ? "NA" : word(ScalarText.format(cell), r, c))
                                .append('\n');
                    }
                }
            }
        });
        return listed.sum();
    }

    private static StringBuilder position(StringBuilder text, int row, int col) {
        return text.append(row + 1).append(' ').append(col + 1).append(' ');
    }

    private static String word(String cell, int row, int col) {
        if (cell.contains("\n") || cell.contains("\r")) {
            throw new ScriptError(
                    "the text format cannot hold the line break in row " + (row + 1) + ", column " + (col + 1),
                    "write the frame with format=\"csv\" or format=\"binary\"");
        }
        return needsQuotes(cell, " ") ? ScalarText.quoted(cell) : cell;
    }

    void libsvm(Matrix matrix, String sep, String indSep) throws IOException {
        int label = matrix.cols() - 1;
        write(matrix, true, (piece, text) -> {
            int end = piece.col() + piece.cols();
            for (int r = piece.row(); r < piece.row() + piece.rows(); r++) {
                if (piece.col() == 0) {
                    ScalarText.append(text, matrix.get(r, label) + 0.0);
                }
                Region features = new Region(r, piece.col(), 1, Math.min(end, label) - piece.col());
                NonZeros.forEach(
                        matrix,
                        features,
                        (row, col, value) -> ScalarText.append(
                                text.append(sep).append(col + 1).append(indSep), value));
                text.append(end > label ? "\n" : "");
            }
        });
    }

    void csv(Matrix matrix, String sep, boolean zerosEmpty) throws IOException {
        // A zero left out of a single column would be a blank line, which readers skip.
        String zero = zerosEmpty && matrix.cols() > 1 ? "" : "0";
        write(matrix, false, (piece, text) -> {
            double[] row = new double[piece.cols()];
            for (int r = piece.row(); r < piece.row() + piece.rows(); r++) {
                matrix.readRow(r, piece.col(), row.length, row, 0);
                for (int i = 0; i < row.length; i++) {
                    (row[i] == 0 ? text.append(zero) : ScalarText.append(text, row[i]))
                            .append(piece.col() + i + 1 < matrix.cols() ? sep : "\n");
                }
            }
        });
    }

    void csv(Frame frame, String sep, boolean escapeFormulas) throws IOException {
        write(frame, false, (piece, text) -> {
            for (int r = piece.row(); r < piece.row() + piece.rows(); r++) {
                for (int c = piece.col(); c < piece.col() + piece.cols(); c++) {
                    Scalar cell = frame.get(r, c);
                    text.append(cell == null ? "" : field(ScalarText.format(cell), sep, escapeFormulas))
                            .append(c + 1 < frame.cols() ? sep : "\n");
                }
            }
        });
    }

    void csvHeader(List<String> names, String sep, boolean escapeFormulas) throws IOException {
        StringJoiner line = new StringJoiner(sep, "", "\n");
        for (String name : names) {
            line.add(field(name, sep, escapeFormulas));
        }
        text(line.toString());
    }

    private static String field(String text, String sep, boolean escapeFormulas) {
        String cell = escapeFormulas ? Formulas.escape(text) : text;
        return needsQuotes(cell, sep) ? ScalarText.quoted(cell) : cell;
    }

    /** Any usual separator counts, since a spreadsheet cuts at the one of its own country. */
    private static boolean needsQuotes(String text, String sep) {
        if (text.isEmpty() || isTrimmed(text.charAt(0)) || isTrimmed(text.charAt(text.length() - 1))) {
            return true;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == ',' || c == ';' || sep.indexOf(c) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Padding, or what would pass for a byte-order mark. */
    private static boolean isTrimmed(char c) {
        return Words.isPadding(c) || c == 0xFEFF;
    }

    private void write(Grid grid, boolean skipsZeros, Speller speller) throws IOException {
        SparseMatrix sparse = skipsZeros && grid instanceof SparseMatrix matrix ? matrix : null;
        Pipeline<byte[]> pieces = new Pipeline<>(out::write, workspace);
        for (int row = 0, col = 0; row < grid.rows() && grid.cols() > 0; ) {
            Region piece = sparse != null
                    ? rowsFrom(row, sparse)
                    : skipsZeros && grid instanceof ExternalMatrix sliced && sliced.isSparse()
                            ? rowsFrom(row, col, sliced)
                            : cellsFrom(row, col, grid);
            pieces.add(() -> spell(piece, speller));
            col = (col + piece.cols()) % grid.cols();
            row += col == 0 ? piece.rows() : 0;
        }
        pieces.finish();
    }

    private static byte[] spell(Region piece, Speller speller) {
        StringBuilder text = new StringBuilder((int) Math.min(PIECE_CELLS, piece.cells()) * 20);
        speller.spell(piece, text);
        return text.toString().getBytes(UTF_8);
    }

    /** Whole rows, or a stretch of a very long one. */
    private static Region cellsFrom(int row, int col, Grid grid) {
        int height = Math.min(grid.rows() - row, Math.max(1, PIECE_CELLS / grid.cols()));
        return new Region(row, col, height, Math.min(grid.cols() - col, PIECE_CELLS));
    }

    /** By the average row, since the entries are not at hand. */
    private static Region rowsFrom(int row, int col, ExternalMatrix matrix) {
        long height = PIECE_CELLS / (1 + matrix.sparseEntries() / matrix.rows());
        return height > 0
                ? new Region(row, 0, (int) Math.min(matrix.rows() - row, height), matrix.cols())
                : cellsFrom(row, col, matrix);
    }

    private static Region rowsFrom(int row, SparseMatrix matrix) {
        int end = row;
        for (long work = 0; end < matrix.rows() && work < PIECE_CELLS; end++) {
            work += 1 + matrix.end(end) - matrix.start(end);
        }
        return new Region(row, 0, end - row, matrix.cols());
    }
}
