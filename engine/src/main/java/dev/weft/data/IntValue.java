package dev.weft.data;

/** A 64-bit integer. */
public final class IntValue extends Scalar {
    private final long value;

    public IntValue(long value) {
        this.value = value;
    }

    public long value() {
        return value;
    }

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
