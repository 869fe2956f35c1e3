package dev.weft.data;

import org.jspecify.annotations.Nullable;

/** An int, a double, a boolean or a string. */
public abstract sealed class Scalar extends Value permits IntValue, DoubleValue, BooleanValue, StringValue {
    /** The number that this stands for in arithmetic; a string has none. */
    public abstract double asDouble();

    /** Truncated toward zero; NaN gives 0. */
    public long asLong() {
        return (long) asDouble();
    }

    /** Whether this is non-zero. */
    public boolean asBoolean() {
        return asDouble() != 0;
    }

    /** As {@code print} shows it. */
    public abstract String text();

    /** Converts as {@code as.integer} and its relatives do, so strings are parsed. */
    public Scalar convertTo(ValueType target) {
        if (target == type()) {
            return this;
        }
        return switch (target) {
            case INT ->
                new IntValue(this instanceof StringValue string ? string.parse().asLong() : asLong());
            case DOUBLE ->
                new DoubleValue(
                        this instanceof StringValue string ? string.parse().asDouble() : asDouble());
            case BOOLEAN ->
                BooleanValue.of(
                        type() == ValueType.STRING ? text().equals("true") || text().equals("TRUE") : asBoolean());
            case STRING -> new StringValue(text());
            default -> this;
        };
    }

    /** The text tells any two values of one type apart. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Scalar scalar && type() == scalar.type() && text().equals(scalar.text());
    }

    @Override
    public final int hashCode() {
        return text().hashCode();
    }

    @Override
    public final String toString() {
        return text();
    }
}
