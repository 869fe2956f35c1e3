package dev.weft.program;

import dev.weft.kernel.operator.BinaryOp;

/** How tightly operators bind, from loosest to tightest. All group to the left but {@link #POWER}. */
public enum Precedence {
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    MODULO,
    MATRIX_PRODUCT,
    SIGN,
    POWER,
    /** Literals, names, slices and whatever is written as a call. */
    ATOM;

    public static Precedence of(BinaryOp op) {
        return switch (op) {
            case OR -> OR;
            case AND -> AND;
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL -> COMPARISON;
            case ADD, SUBTRACT -> SUM;
            case MULTIPLY, DIVIDE -> PRODUCT;
            case MODULO, QUOTIENT -> MODULO;
            case POWER -> POWER;
            default -> ATOM;
        };
    }

    /** Whether an operator of this level, standing after the right operand of {@code earlier}, takes that operand. */
    public boolean takesOperandFrom(Precedence earlier) {
        return compareTo(earlier) > 0 || (this == POWER && earlier == POWER);
    }
}
