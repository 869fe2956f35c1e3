package dev.weft.kernel;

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
    XOR("xor");

    private final String symbol;

    BinaryOp(String symbol) {
        this.symbol = symbol;
    }

    /** How a script spells it. */
    public String symbol() {
        return symbol;
    }
}
