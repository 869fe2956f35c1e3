package dev.weft.data;

import java.util.Locale;

/** The type of a value. NUMBER, SCALAR and ANY describe what analysis could not narrow; no value has them. */
public enum ValueType {
    INT,
    DOUBLE,
    BOOLEAN,
    STRING,
    /** An int, a double or a boolean. */
    NUMBER,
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
        return this == INT || this == DOUBLE || this == BOOLEAN || this == NUMBER;
    }

    /** The narrowest type that covers both. */
    public ValueType join(ValueType other) {
        if (this == other) {
            return this;
        }
        return isNumeric() && other.isNumeric() ? NUMBER : isScalar() && other.isScalar() ? SCALAR : ANY;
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
