package dev.weft.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table of named, typed columns whose cells may be null. Frames share whole columns until one is written to. */
public final class Frame extends Grid {
    private final int rows;
    private final List<String> names;
    private final List<ValueType> schema;
    private final FrameColumn[] columns;

    /** A frame of nulls. */
    public Frame(int rows, List<String> names, List<ValueType> schema) {
        this(rows, names, schema, new FrameColumn[schema.size()]);
        for (int c = 0; c < columns.length; c++) {
            columns[c] = new FrameColumn(schema.get(c), rows);
        }
    }

    private Frame(int rows, List<String> names, List<ValueType> schema, FrameColumn[] columns) {
        this.rows = rows;
        this.names = List.copyOf(names);
        this.schema = List.copyOf(schema);
        this.columns = columns;
    }

    /** Takes over an array of doubles for each column. */
    public static Frame ofNumbers(int rows, double[][] numbers) {
        FrameColumn[] columns = new FrameColumn[numbers.length];
        for (int c = 0; c < columns.length; c++) {
            columns[c] = new FrameColumn(numbers[c]);
        }
        return new Frame(
                rows, defaultNames(columns.length), Collections.nCopies(columns.length, ValueType.DOUBLE), columns);
    }

    /** The columns of frames of one height, under the given names. */
    public static Frame sideBySide(List<Frame> parts, List<String> names) {
        List<ValueType> schema = new ArrayList<>(names.size());
        FrameColumn[] columns = new FrameColumn[names.size()];
        for (Frame part : parts) {
            for (int c = 0; c < part.cols(); c++) {
                columns[schema.size()] = part.columns[c].share();
                schema.add(part.schema.get(c));
            }
        }
        return new Frame(parts.get(0).rows, names, schema, columns);
    }

    /** {@code C1}, {@code C2} and so on. */
    public static List<String> defaultNames(int cols) {
        String[] names = new String[cols];
        for (int c = 0; c < cols; c++) {
            names[c] = "C" + (c + 1);
        }
        return List.of(names);
    }

    @Override
    public ValueType type() {
        return ValueType.FRAME;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return columns.length;
    }

    public List<String> names() {
        return names;
    }

    public List<ValueType> schema() {
        return schema;
    }

    public @Nullable Scalar get(int row, int col) {
        return columns[col].get(row);
    }

    /** The cells of a column of doubles, not to be changed, with a NaN for each null and perhaps room behind. Null for any other column. */
    public double @Nullable [] numbers(int col) {
        return columns[col].numbers();
    }

    /** For the owner. The value takes the column's type. */
    public void set(int row, int col, @Nullable Scalar value) {
        writable(col).set(row, value);
    }

    private FrameColumn writable(int col) {
        FrameColumn column = columns[col].writable(rows);
        if (column != columns[col]) {
            columns[col] = column;
        }
        return column;
    }

    /** For the owner: overwrites cells with those of {@code source}, from the given corner. */
    public void assign(int row, int col, Frame source) {
        for (int c = 0; c < source.cols(); c++) {
            writable(col + c).assign(row, source.columns[c], source.rows);
        }
    }

    /**
     * This frame with others below it. Their cells go into the room behind each column, so this may be called only once.
     *
     * @param capacity the rows of a column that has no such room, and is copied
     */
    public Frame grownBy(List<Frame> below, int newRows, int capacity) {
        FrameColumn[] grown = new FrameColumn[columns.length];
        for (int c = 0; c < grown.length; c++) {
            grown[c] = columns[c].capacity() >= newRows ? columns[c].share() : columns[c].copyOfRange(0, capacity);
            int row = rows;
            for (Frame part : below) {
                grown[c].assign(row, part.columns[c], part.rows);
                row += part.rows;
            }
        }
        return new Frame(newRows, names, schema, grown);
    }

    /**
     * What {@code maker} derives from a column. It is kept while memory allows, and made again only for another key or once
     * the column has been written to.
     */
    public <T> T derived(int col, Object key, Class<T> kind, Supplier<T> maker) {
        return kind.cast(columns[col].derived(List.of(rows, key), maker));
    }

    /** The rows at the first {@code count} positions, in that order. */
    public Frame rowsAt(int[] positions, int count) {
        FrameColumn[] picked = new FrameColumn[columns.length];
        for (int c = 0; c < picked.length; c++) {
            picked[c] = columns[c].rowsAt(positions, count);
        }
        return new Frame(count, names, schema, picked);
    }

    /** Never a view: writing to either frame leaves the other as it is. */
    @Override
    public Frame slice(Region region) {
        int end = region.col() + region.cols();
        FrameColumn[] cut = new FrameColumn[region.cols()];
        for (int c = 0; c < cut.length; c++) {
            FrameColumn column = columns[region.col() + c];
            cut[c] = region.rows() == rows
                    ? column.share()
                    : column.copyOfRange(region.row(), region.row() + region.rows());
        }
        return new Frame(region.rows(), names.subList(region.col(), end), schema.subList(region.col(), end), cut);
    }

    @Override
    public Frame copy() {
        return slice(new Region(0, 0, rows, cols()));
    }

    @Override
    public long bytes() {
        return cells() * 32;
    }
}
