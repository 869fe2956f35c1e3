package dev.weft.kernel.frame;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.weft.data.Frame;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Growth;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Matching;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.reorganisation.Marks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins, filters and edits frames. */
public final class Frames {
    private Frames() {}

    /** Names come from the first part. A column whose parts differ in type takes one that holds them all. */
    public static Frame stacked(List<Frame> parts, int rows, Workspace workspace) {
        List<ValueType> schema = new ArrayList<>(parts.get(0).schema());
        for (Frame part : parts) {
            for (int c = 0; c < schema.size(); c++) {
                schema.set(c, wider(schema.get(c), part.schema().get(c)));
            }
        }
        Frame first = parts.get(0);
        Growth growth = workspace.growth();
        if (growth.claimsRoom(first, (long) rows * first.cols()) && schema.equals(first.schema())) {
            return growth.gives(first.grownBy(parts.subList(1, parts.size()), rows, Growth.withRoom(rows, 1)));
        }
        Frame result = new Frame(rows, first.names(), schema);
        int row = 0;
        for (Frame part : parts) {
            result.assign(row, 0, part);
            row += part.rows();
        }
        return growth.gives(result);
    }

    private static ValueType wider(ValueType a, ValueType b) {
        return a == b ? a : a.isNumeric() && b.isNumeric() ? ValueType.DOUBLE : ValueType.STRING;
    }

    /** A part that has the default names gets those of its new columns. */
    public static Frame sideBySide(List<Frame> parts) {
        int cols = 0;
        for (Frame part : parts) {
            cols += part.cols();
        }
        List<String> defaults = Frame.defaultNames(cols);
        List<String> names = new ArrayList<>();
        for (Frame part : parts) {
            boolean unnamed = part.names().equals(defaults.subList(0, part.cols()));
            names.addAll(unnamed ? defaults.subList(names.size(), names.size() + part.cols()) : part.names());
        }
        return Frame.sideBySide(parts, names);
    }

    /** As {@link Filtering#rows}; with {@code keepsOne}, a row of nulls stands in for none. */
    public static Frame filterRows(Frame target, @Nullable Matrix select, boolean keepsOne) {
        Marks kept = Marks.of(select == null ? markOccupied(target, Aggregation.Axis.ROWS) : select);
        return kept.count == 0 && keepsOne
                ? new Frame(1, target.names(), target.schema())
                : target.rowsAt(kept.positions, kept.count);
    }

    /** As {@link #filterRows}, for columns. */
    public static Frame filterColumns(Frame target, @Nullable Matrix select, boolean keepsOne) {
        Marks kept = Marks.of(select == null ? markOccupied(target, Aggregation.Axis.COLS) : select);
        if (kept.count == 0) {
            int cols = keepsOne ? 1 : 0;
            return new Frame(target.rows(), Frame.defaultNames(cols), Collections.nCopies(cols, ValueType.STRING));
        }
        List<Frame> columns = new ArrayList<>(kept.count);
        for (int c = 0; c < kept.count; c++) {
            columns.add(target.slice(new Region(0, kept.positions[c], target.rows(), 1)));
        }
        return sideBySide(columns);
    }

    /** A cell is empty if it is null, zero or an empty string. */
    private static Matrix markOccupied(Frame target, Aggregation.Axis axis) {
        boolean byRows = axis == Aggregation.Axis.ROWS;
        double[] marks = new double[byRows ? target.rows() : target.cols()];
        for (int c = 0; c < target.cols(); c++) {
            for (int r = 0; r < target.rows(); r++) {
                Scalar cell = target.get(r, c);
                if (cell != null && (cell instanceof StringValue ? !cell.text().isEmpty() : cell.asBoolean())) {
                    marks[byRows ? r : c] = 1;
                }
            }
        }
        return DenseMatrix.column(marks);
    }

    /** Numbers match as numbers and all else as text. A column of numbers that takes in a word becomes one of strings. */
    public static Frame replace(Frame target, Scalar pattern, Scalar replacement) {
        List<Frame> columns = new ArrayList<>(target.cols());
        for (int c = 0; c < target.cols(); c++) {
            columns.add(replaceInColumn(target.slice(new Region(0, c, target.rows(), 1)), pattern, replacement));
        }
        return columns.isEmpty() ? target : Frame.sideBySide(columns, target.names());
    }

    private static Frame replaceInColumn(Frame column, Scalar pattern, Scalar replacement) {
        ValueType type = column.schema().get(0);
        Frame result = null;
        for (int r = 0; r < column.rows(); r++) {
            if (matches(column.get(r, 0), pattern)) {
                if (result == null) {
                    result = new Frame(
                            column.rows(),
                            column.names(),
                            List.of(holds(type, replacement) ? type : wider(type, replacement.type())));
                    result.assign(0, 0, column);
                }
                result.set(r, 0, replacement);
            }
        }
        return result == null ? column : result;
    }

    private static boolean holds(ValueType column, Scalar value) {
        return column == ValueType.STRING
                || (value.type().isNumeric()
                        && Matching.matches(value.convertTo(column).asDouble(), value.asDouble()));
    }

    private static boolean matches(@Nullable Scalar cell, Scalar pattern) {
        if (cell == null) {
            return false;
        }
        boolean numbers = !(cell instanceof StringValue || pattern instanceof StringValue);
        return numbers
                ? Matching.matches(cell.asDouble(), pattern.asDouble())
                : cell.text().equals(pattern.text());
    }

    /** A cell as a number: text is parsed, true is 1, and null is NaN. */
    public static double number(@Nullable Scalar cell) {
        if (!(cell instanceof StringValue string)) {
            return cell == null ? Double.NaN : cell.asDouble();
        }
        if (string.text().equalsIgnoreCase("true")) {
            return 1;
        }
        return string.text().equalsIgnoreCase("false") ? 0 : parse(string);
    }

    private static double parse(StringValue cell) {
        try {
            return JavaDoubleParser.parseDouble(cell.text());
        } catch (NumberFormatException e) {
            return cell.parse().asDouble();
        }
    }
}
