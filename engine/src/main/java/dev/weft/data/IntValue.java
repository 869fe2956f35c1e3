package dev.weft.data;

/** A 64-bit integer. */
public record IntValue(long value) implements Scalar {
    @Override
    public ValueType type() {
        return ValueType.INT;
    }

    @Override
    public double asDouble() {
        return (double) value;
    }

    @Override
    public long asLong() {
        return value;
    }

    @Override
    public String text() {
        return Long.toString(value);
    }
}
