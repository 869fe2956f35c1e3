package dev.weft.data;

import java.util.Locale;

/** The type of a value. {@link #SCALAR} and {@link #ANY} describe what analysis could not narrow; no value has them. */
public enum ValueType {
    INT,
    DOUBLE,
    BOOLEAN,
    STRING,
    SCALAR,
    MATRIX,
    FRAME,
    LIST,
    ANY;

    public boolean isScalar() {
        return isNumeric() || this == STRING || this == SCALAR;
    }

    /** Booleans count, as 0 and 1. */
    public boolean isNumeric() {
        return this == INT || this == DOUBLE || this == BOOLEAN;
    }

    /** The narrowest type that covers both. */
    public ValueType join(ValueType other) {
        return this == other ? this : isScalar() && other.isScalar() ? SCALAR : ANY;
    }

    /** For messages: "a matrix". */
    public String withArticle() {
        return this == ANY ? "a value" : (this == INT ? "an " : "a ") + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
