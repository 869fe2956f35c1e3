package dev.weft.data;

/** An int, a double, a boolean or a string. */
public sealed interface Scalar extends Value permits IntValue, DoubleValue, BooleanValue, StringValue {
    /** The number that this stands for in arithmetic; a string has none. */
    double asDouble();

    /** Truncated toward zero; NaN gives 0. */
    default long asLong() {
        return (long) asDouble();
    }

    /** Whether this is non-zero. */
    default boolean asBoolean() {
        return asDouble() != 0;
    }

    /** As {@code print} shows it. */
    String text();

    /** Converts as {@code as.integer} and its relatives do, so strings are parsed. */
    default Scalar convertTo(ValueType target) {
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
}
