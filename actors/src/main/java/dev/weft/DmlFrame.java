package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A table of named columns, each of one scalar type. A missing cell is null. */
public final class DmlFrame extends DmlValue {
    private final Frame frame;

    DmlFrame(Frame frame) {
        super(frame);
        this.frame = frame;
    }

    /** Collects the columns of a new frame. */
    public static Builder builder() {
        return new Builder();
    }

    /** The number of rows. */
    public int rows() {
        return frame.rows();
    }

    /** The columns' names, in order. */
    public List<String> names() {
        return frame.names();
    }

    /** The columns' types, in order. */
    public List<Type> types() {
        return frame.schema().stream().map(type -> Type.valueOf(type.name())).toList();
    }

    /** The cells of the first column with this name. */
    public List<@Nullable DmlValue> column(String name) {
        int col = names().indexOf(name);
        if (col < 0) {
            throw new IllegalArgumentException("the frame has no column " + name + ", only " + names());
        }
        return IntStream.range(0, rows()).mapToObj(row -> get(row, col)).toList();
    }

    /** One cell; rows and columns count from 0. */
    public @Nullable DmlValue get(int row, int col) {
        Scalar cell = frame.get(row, col);
        return cell == null ? null : wrap(cell);
    }

    /** The columns of a frame, which it copies. They must be equally long, and may hold nulls. */
    public static final class Builder {
        private final List<String> names = new ArrayList<>();
        private final List<ValueType> schema = new ArrayList<>();
        private final List<List<@Nullable Scalar>> columns = new ArrayList<>();

        private Builder() {}

        /** Adds a column of strings. */
        public Builder strings(String name, List<? extends @Nullable String> cells) {
            return add(name, ValueType.STRING, cells, StringValue::new);
        }

        /** Adds a column of doubles. */
        public Builder doubles(String name, List<? extends @Nullable Double> cells) {
            return add(name, ValueType.DOUBLE, cells, DoubleValue::new);
        }

        /** Adds a column of ints. */
        public Builder longs(String name, List<? extends @Nullable Long> cells) {
            return add(name, ValueType.INT, cells, IntValue::new);
        }

        /** Adds a column of booleans. */
        public Builder booleans(String name, List<? extends @Nullable Boolean> cells) {
            return add(name, ValueType.BOOLEAN, cells, BooleanValue::of);
        }

        private <T> Builder add(
                String name, ValueType type, List<? extends @Nullable T> cells, Function<T, Scalar> toScalar) {
            if (!columns.isEmpty() && cells.size() != columns.get(0).size()) {
                throw new IllegalArgumentException("the column " + name + " has " + cells.size() + " cells, but "
                        + names.get(0) + " has " + columns.get(0).size());
            }
            names.add(requireNonNull(name));
            schema.add(type);
            columns.add(cells.stream()
                    .map(cell -> cell == null ? null : toScalar.apply(cell))
                    .toList());
            return this;
        }

        /** The frame. */
        public DmlFrame build() {
            Frame frame = new Frame(columns.isEmpty() ? 0 : columns.get(0).size(), names, schema);
            for (int col = 0; col < columns.size(); col++) {
                for (int row = 0; row < frame.rows(); row++) {
                    frame.set(row, col, columns.get(col).get(row));
                }
            }
            return new DmlFrame(frame);
        }
    }
}
