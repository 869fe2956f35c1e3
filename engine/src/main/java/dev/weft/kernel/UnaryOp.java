package dev.weft.kernel;

/** An operation on one cell. */
public enum UnaryOp {
    NEGATE("-"),
    NOT("!"),
    ABS("abs"),
    SIGN("sign"),
    SQRT("sqrt"),
    EXP("exp"),
    LOG("log"),
    ROUND("round"),
    FLOOR("floor"),
    CEIL("ceil"),
    SIN("sin"),
    COS("cos"),
    TAN("tan"),
    ASIN("asin"),
    ACOS("acos"),
    ATAN("atan"),
    SINH("sinh"),
    COSH("cosh"),
    TANH("tanh"),
    IS_NAN("is.nan"),
    IS_INFINITE("is.infinite");

    private final String symbol;

    UnaryOp(String symbol) {
        this.symbol = symbol;
    }

    /** How a script spells it. */
    public String symbol() {
        return symbol;
    }
}
