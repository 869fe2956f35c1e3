package dev.weft;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.Frame;
import dev.weft.data.IntValue;
import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value of a script: a scalar, a list, a {@link DmlMatrix} or a {@link DmlFrame}. It is immutable. An accessor for another
 * type than the value has throws {@link IllegalStateException}.
 */
public sealed class DmlValue permits DmlMatrix, DmlFrame {
    /** The types of DML. */
    public enum Type {
        /** A 64-bit whole number. */
        INT,
        /** A 64-bit floating-point number. */
        DOUBLE,
        /** True or false. */
        BOOLEAN,
        /** Text. */
        STRING,
        /** Doubles in rows and columns. */
        MATRIX,
        /** Named columns, each of one scalar type. */
        FRAME,
        /** Values of any types, all with names or all without. */
        LIST
    }

    final Value value;

    DmlValue(Value value) {
        this.value = value;
    }

    static DmlValue wrap(Value value) {
        if (value instanceof Matrix matrix) {
            return new DmlMatrix(matrix);
        }
        return value instanceof Frame frame ? new DmlFrame(frame) : new DmlValue(value);
    }

    /** A double. */
    public static DmlValue of(double number) {
        return new DmlValue(new DoubleValue(number));
    }

    /** An int. */
    public static DmlValue of(long number) {
        return new DmlValue(new IntValue(number));
    }

    /** A boolean. */
    public static DmlValue of(boolean truth) {
        return new DmlValue(BooleanValue.of(truth));
    }

    /** A string. */
    public static DmlValue of(String text) {
        return new DmlValue(new StringValue(requireNonNull(text)));
    }

    /** A list without names. */
    public static DmlValue list(List<? extends DmlValue> entries) {
        return new DmlValue(ListValue.of(unwrap(entries)));
    }

    /** A list with names, in the map's order. */
    public static DmlValue list(Map<String, ? extends DmlValue> entries) {
        return new DmlValue(new ListValue(unwrap(entries.values()), List.copyOf(entries.keySet())));
    }

    private static List<Value> unwrap(Collection<? extends DmlValue> entries) {
        return entries.stream().map((DmlValue entry) -> entry.value).toList();
    }

    /** Which of the accessors apply. */
    public final Type type() {
        return Type.valueOf(value.type().name());
    }

    /** A double, an int, or a boolean as 0 or 1. */
    public final double asDouble() {
        return as(Scalar.class, value.type().isNumeric(), "a number").asDouble();
    }

    /** An int, or a double that is a whole number. */
    public final long asLong() {
        boolean whole = value instanceof IntValue
                || (value instanceof DoubleValue number
                        && Math.abs(number.asDouble()) < 0x1p63
                        && number.asDouble() == Math.rint(number.asDouble()));
        return as(Scalar.class, whole, "a whole number").asLong();
    }

    /** A boolean. */
    public final boolean asBoolean() {
        return as(BooleanValue.class, true, "a boolean").asBoolean();
    }

    /** A string, or any other scalar as {@code print} shows it. */
    public final String asString() {
        return as(Scalar.class, true, "a scalar").text();
    }

    /** A matrix. */
    public final DmlMatrix asMatrix() {
        return new DmlMatrix(as(Matrix.class, true, "a matrix"));
    }

    /** A frame. */
    public final DmlFrame asFrame() {
        return new DmlFrame(as(Frame.class, true, "a frame"));
    }

    /** A list's entries. */
    public final List<DmlValue> asList() {
        return as(ListValue.class, true, "a list").entries().stream()
                .map(DmlValue::wrap)
                .toList();
    }

    /** The entries of a list with names, in order. Of two with one name, it has the first, as a script would get. */
    public final Map<String, DmlValue> asMap() {
        boolean named = value instanceof ListValue list && list.names().size() == list.size();
        ListValue list = as(ListValue.class, named, "a list with names");
        Map<String, DmlValue> entries = new LinkedHashMap<>();
        for (int i = 0; i < list.size(); i++) {
            entries.putIfAbsent(list.names().get(i), wrap(list.entries().get(i)));
        }
        return Collections.unmodifiableMap(entries);
    }

    private <V extends Value> V as(Class<V> kind, boolean fits, String wanted) {
        if (!fits || !kind.isInstance(value)) {
            throw new IllegalStateException("expected " + wanted + ", but the value is " + value.describe()
                    + (value instanceof Scalar ? ": " + value : ""));
        }
        return kind.cast(value);
    }

    /** A scalar's text, or the type and size of any other value. */
    @Override
    public final String toString() {
        return value instanceof Scalar scalar ? scalar.text() : value.describe();
    }
}
