package dev.weft.data;

import dev.weft.runtime.MemoryGuard;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table of named, typed columns whose cells may be null. */
public final class Frame extends Grid {
    private final int rows;
    private final List<String> names;
    private final List<ValueType> schema;
    private final @Nullable Scalar[][] columns;

    /** A frame of nulls. */
    public Frame(int rows, List<String> names, List<ValueType> schema) {
        this.rows = rows;
        this.names = List.copyOf(names);
        this.schema = List.copyOf(schema);
        MemoryGuard.charge((long) rows * schema.size() * 32);
        this.columns = new Scalar[schema.size()][rows];
    }

    /** {@code C1}, {@code C2} and so on. */
    public static List<String> defaultNames(int cols) {
        return IntStream.rangeClosed(1, cols).mapToObj(col -> "C" + col).toList();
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
        return columns[col][row];
    }

    /** For the owner. The value takes the column's type. */
    public void set(int row, int col, @Nullable Scalar value) {
        columns[col][row] = value == null ? null : value.convertTo(schema.get(col));
    }

    /** For the owner: overwrites cells with those of {@code source}, from the given corner. */
    public void assign(int row, int col, Frame source) {
        for (int c = 0; c < source.cols(); c++) {
            for (int r = 0; r < source.rows; r++) {
                set(row + r, col + c, source.get(r, c));
            }
        }
    }

    /** Always a copy. */
    @Override
    public Frame slice(Region region) {
        int end = region.col() + region.cols();
        Frame slice = new Frame(region.rows(), names.subList(region.col(), end), schema.subList(region.col(), end));
        for (int c = 0; c < region.cols(); c++) {
            System.arraycopy(columns[region.col() + c], region.row(), slice.columns[c], 0, region.rows());
        }
        return slice;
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
