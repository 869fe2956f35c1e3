package dev.weft.kernel.operator;

import dev.weft.data.ValueType;

/** What a cell-wise operator makes of the types of scalars. The cells of a matrix are doubles whatever the rule. */
public enum TypeRule {
    /** Takes and gives doubles, by {@code apply}. */
    DOUBLES,
    /** Gives an int for ints, by {@code ofInts}, and otherwise is as {@link #DOUBLES}. */
    KEEPS_INTS,
    /** Gives a boolean, by {@code holdsForInts} for ints and otherwise by {@code holds} on doubles. */
    COMPARISON,
    /** Takes and gives booleans, by {@code holds}. */
    LOGIC;

    /** Whether operands that are all ints are taken exactly, rather than converted. */
    public boolean takesInts() {
        return this == KEEPS_INTS || this == COMPARISON;
    }

    /** Whether scalars give a boolean, and cells 0 or 1. */
    public boolean givesTruth() {
        return this == COMPARISON || this == LOGIC;
    }

    ValueType resultType(ValueType left, ValueType right) {
        if (givesTruth()) {
            return ValueType.BOOLEAN;
        }
        return this == KEEPS_INTS && mayBeInt(left) && mayBeInt(right) ? left.join(right) : ValueType.DOUBLE;
    }

    private static boolean mayBeInt(ValueType type) {
        return type.join(ValueType.INT) == type;
    }
}
