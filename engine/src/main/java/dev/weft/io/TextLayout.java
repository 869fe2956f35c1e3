package dev.weft.io;

import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.Grid;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.io.file.NonZeros;
import dev.weft.io.option.ColumnTypes;
import dev.weft.runtime.Figures;
import dev.weft.runtime.ScriptError;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How {@code toString} and {@code print} show a value.
 *
 * @param rows the most rows shown, or negative for all; likewise {@code cols}
 * @param decimal the places after the point in a cell
 * @param sparse whether a matrix shows as one {@code row col value} line for each non-zero
 */
public record TextLayout(long rows, long cols, int decimal, String sep, String linesep, boolean sparse) {
    public static final TextLayout DEFAULT = new TextLayout(100, 100, 3, " ", "\n", false);

    /** No double has more. */
    public static final int MAX_DECIMAL = 1074;

    private static final long MAX_LENGTH = 1 << 30;
    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

    public String show(Value value) {
        if (value instanceof Scalar scalar) {
            return scalar.text();
        }
        StringBuilder text = new StringBuilder();
        append(text, value);
        return text.toString();
    }

    private void append(StringBuilder text, Value value) {
        if (value instanceof Scalar scalar) {
            text.append(scalar.text());
        } else if (value instanceof ListValue list) {
            appendList(text, list);
        } else if (value instanceof Frame frame) {
            appendFrame(text, frame);
        } else if (sparse) {
            appendNonZeros(text, (Matrix) value);
        } else {
            appendCells(text, (Matrix) value);
        }
    }

    private void appendList(StringBuilder text, ListValue list) {
        text.append("List containing:\n[");
        for (int i = 0; i < list.size(); i++) {
            Value entry = list.entries().get(i);
            text.append(i == 0 ? "" : ", ").append(entry instanceof Scalar ? "" : "\n");
            append(text, entry);
        }
        text.append(']');
    }

    private void appendCells(StringBuilder text, Matrix matrix) {
        int height = shown(matrix.rows(), rows);
        int width = shown(matrix.cols(), cols);
        checkLength(
                matrix, (double) height * width * (decimal + 2 + sep.length()) + (double) height * linesep.length());
        for (int r = 0; r < height; r++) {
            for (int c = 0; c < width; c++) {
                text.append(c == 0 ? "" : sep).append(cell(matrix.get(r, c)));
            }
            text.append(linesep);
        }
    }

    private void appendNonZeros(StringBuilder text, Matrix matrix) {
        Matrix corner = matrix.slice(new Region(0, 0, shown(matrix.rows(), rows), shown(matrix.cols(), cols)));
        checkLength(matrix, corner.countNonZeros() * (decimal + 4 + 2.0 * sep.length() + linesep.length()));
        NonZeros.forEach(
                corner,
                new Region(0, 0, corner.rows(), corner.cols()),
                (row, col, value) -> text.append(row + 1)
                        .append(sep)
                        .append(col + 1)
                        .append(sep)
                        .append(cell(value))
                        .append(linesep));
    }

    private void appendFrame(StringBuilder text, Frame frame) {
        int width = shown(frame.cols(), cols);
        text.append("# FRAME: nrow = " + frame.rows() + ", ncol = " + frame.cols() + linesep + "#");
        for (int c = 0; c < width; c++) {
            text.append(sep).append(frame.names().get(c));
        }
        text.append(linesep).append('#');
        for (int c = 0; c < width; c++) {
            text.append(sep).append(ColumnTypes.name(frame.schema().get(c)));
        }
        text.append(linesep);
        for (int r = 0; r < shown(frame.rows(), rows); r++) {
            for (int c = 0; c < width; c++) {
                text.append(c == 0 ? "" : sep).append(cell(frame.get(r, c)));
            }
            checkLength(frame, text.append(linesep).length());
        }
    }

    private String cell(@Nullable Scalar value) {
        if (value instanceof DoubleValue number) {
            return cell(number.value());
        }
        return value == null ? "null" : value.text();
    }

    /** Rounds the exact binary value. Places past the digits that identify the double are zeros, and -0.0 is 0. */
    private String cell(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (decimal < POWERS_OF_TEN.length) {
            // The product is rounded, but unless it lands on a half it is on the same side of one as the exact value.
            double scaled = Math.abs(value) * POWERS_OF_TEN[decimal];
            if (scaled < 1e14 && Math.abs(scaled - Math.rint(scaled)) != 0.5) {
                return (value < 0 ? "-" : "") + Figures.fixed(Math.abs(value), decimal);
            }
        }
        BigDecimal shortest = BigDecimal.valueOf(Math.abs(value));
        BigDecimal digits = shortest.scale() <= decimal ? shortest : new BigDecimal(Math.abs(value));
        return (value < 0 ? "-" : "")
                + digits.setScale(decimal, RoundingMode.HALF_EVEN).toPlainString();
    }

    private static int shown(int size, long limit) {
        return limit < 0 ? size : (int) Math.min(size, limit);
    }

    private static void checkLength(Grid grid, double length) {
        if (length > MAX_LENGTH) {
            throw new ScriptError(
                    "the text of " + grid.describe() + " is past the limit of " + MAX_LENGTH + " characters",
                    "show a corner with rows= and cols=, or write it to a file");
        }
    }
}
