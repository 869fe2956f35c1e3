package dev.weft.data;

/** A truth value, which counts as 0 or 1 in arithmetic. */
public enum BooleanValue implements Scalar {
    FALSE,
    TRUE;

    public static BooleanValue of(boolean value) {
        return value ? TRUE : FALSE;
    }

    @Override
    public ValueType type() {
        return ValueType.BOOLEAN;
    }

    @Override
    public double asDouble() {
        return this == TRUE ? 1 : 0;
    }

    @Override
    public String text() {
        return name();
    }
}
