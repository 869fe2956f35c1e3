package dev.weft.data;

/** An IEEE 754 double. */
public final class DoubleValue extends Scalar {
    private final double value;

    public DoubleValue(double value) {
        this.value = value;
    }

    public double value() {
        return value;
    }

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
