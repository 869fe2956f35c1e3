package dev.weft.data;

/** An IEEE 754 double. */
public record DoubleValue(double value) implements Scalar {
    @Override
    public ValueType type() {
        return ValueType.DOUBLE;
    }

    @Override
    public double asDouble() {
        return value;
    }

    @Override
    public String text() {
        return Double.toString(value);
    }
}
