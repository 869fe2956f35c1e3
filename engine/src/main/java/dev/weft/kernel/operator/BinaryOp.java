package dev.weft.kernel.operator;

import dev.weft.data.ValueType;

/** An operation on two cells. */
public enum BinaryOp {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    POWER("^"),
    MODULO("%%"),
    QUOTIENT("%/%"),
    MIN("min"),
    MAX("max"),
    LESS("<"),
    LESS_EQUAL("<="),
    GREATER(">"),
    GREATER_EQUAL(">="),
    EQUAL("=="),
    NOT_EQUAL("!="),
    AND("&"),
    OR("|"),
    XOR("xor"),
    BIT_AND("bitwAnd"),
    BIT_OR("bitwOr"),
    BIT_XOR("bitwXor"),
    SHIFT_LEFT("bitwShiftL"),
    SHIFT_RIGHT("bitwShiftR");

    private final String symbol;

    BinaryOp(String symbol) {
        this.symbol = symbol;
    }

    /** How a script spells it. */
    public String symbol() {
        return symbol;
    }

    public boolean isComparison() {
        return compareTo(LESS) >= 0 && compareTo(NOT_EQUAL) <= 0;
    }

    public boolean isLogical() {
        return this == AND || this == OR || this == XOR;
    }

    public boolean isWholeDivision() {
        return this == MODULO || this == QUOTIENT;
    }

    public boolean isBitwise() {
        return compareTo(BIT_AND) >= 0;
    }

    /** Whether scalars give a boolean, and cells 0 or 1. */
    public boolean givesTruth() {
        return isComparison() || isLogical();
    }

    /** Whether two ints give an int. */
    public boolean keepsInts() {
        return !givesTruth() && this != DIVIDE && this != POWER;
    }

    /** The value for one pair of cells. */
    public double apply(double a, double b) {
        return switch (this) {
            case ADD -> ScalarMath.add(a, b);
            case SUBTRACT -> ScalarMath.subtract(a, b);
            case MULTIPLY -> ScalarMath.multiply(a, b);
            case DIVIDE -> ScalarMath.divide(a, b);
            case POWER -> ScalarMath.power(a, b);
            case MODULO -> ScalarMath.modulo(a, b);
            case QUOTIENT -> ScalarMath.quotient(a, b);
            case MIN -> ScalarMath.min(a, b);
            case MAX -> ScalarMath.max(a, b);
            case LESS -> ScalarMath.less(a, b) ? 1 : 0;
            case LESS_EQUAL -> ScalarMath.lessEqual(a, b) ? 1 : 0;
            case GREATER -> ScalarMath.greater(a, b) ? 1 : 0;
            case GREATER_EQUAL -> ScalarMath.greaterEqual(a, b) ? 1 : 0;
            case EQUAL -> ScalarMath.equal(a, b) ? 1 : 0;
            case NOT_EQUAL -> ScalarMath.notEqual(a, b) ? 1 : 0;
            case AND -> ScalarMath.and(a != 0, b != 0) ? 1 : 0;
            case OR -> ScalarMath.or(a != 0, b != 0) ? 1 : 0;
            case XOR -> ScalarMath.xor(a != 0, b != 0) ? 1 : 0;
            case BIT_AND -> ScalarMath.bitAnd(a, b);
            case BIT_OR -> ScalarMath.bitOr(a, b);
            case BIT_XOR -> ScalarMath.bitXor(a, b);
            case SHIFT_LEFT -> ScalarMath.shiftLeft(a, b);
            case SHIFT_RIGHT -> ScalarMath.shiftRight(a, b);
        };
    }

    /** The type of the result, if there is one. */
    public ValueType resultType(ValueType left, ValueType right) {
        if (left == ValueType.MATRIX || right == ValueType.MATRIX) {
            return ValueType.MATRIX;
        }
        if (this == ADD && (left == ValueType.STRING || right == ValueType.STRING)) {
            return ValueType.STRING;
        }
        if (!left.isScalar() || !right.isScalar()) {
            return isComparison() && (left == ValueType.FRAME || right == ValueType.FRAME)
                    ? ValueType.FRAME
                    : ValueType.ANY;
        }
        if (givesTruth()) {
            return ValueType.BOOLEAN;
        }
        if (keepsInts() && mayBeInt(left) && mayBeInt(right)) {
            return left.join(right);
        }
        boolean mayJoinText = this == ADD && (left == ValueType.SCALAR || right == ValueType.SCALAR);
        return mayJoinText ? ValueType.SCALAR : ValueType.DOUBLE;
    }

    private static boolean mayBeInt(ValueType type) {
        return type == ValueType.INT || type == ValueType.SCALAR;
    }

    /** With a dense matrix of the same shape, these make a sparse one dense, whatever the cells are. */
    public boolean isSumOrDifference() {
        return this == ADD || this == SUBTRACT;
    }
}
