package dev.weft.kernel.operator;

import dev.weft.data.ValueType;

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
    /** As SystemDS rounds, for its library: NaN gives 0. */
    ROUND_ZEROING("roundZeroing"),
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

    /** The value for one cell. */
    public double apply(double x) {
        return switch (this) {
            case NEGATE -> ScalarMath.negate(x);
            case NOT -> ScalarMath.not(x != 0) ? 1 : 0;
            case ABS -> ScalarMath.abs(x);
            case SIGN -> ScalarMath.sign(x);
            case SQRT -> ScalarMath.sqrt(x);
            case EXP -> ScalarMath.exp(x);
            case LOG -> ScalarMath.log(x);
            case ROUND -> ScalarMath.round(x);
            case ROUND_ZEROING -> ScalarMath.roundZeroing(x);
            case FLOOR -> ScalarMath.floor(x);
            case CEIL -> ScalarMath.ceil(x);
            case SIN -> ScalarMath.sin(x);
            case COS -> ScalarMath.cos(x);
            case TAN -> ScalarMath.tan(x);
            case ASIN -> ScalarMath.asin(x);
            case ACOS -> ScalarMath.acos(x);
            case ATAN -> ScalarMath.atan(x);
            case SINH -> ScalarMath.sinh(x);
            case COSH -> ScalarMath.cosh(x);
            case TANH -> ScalarMath.tanh(x);
            case IS_NAN -> ScalarMath.isNan(x);
            case IS_INFINITE -> ScalarMath.isInfinite(x);
        };
    }

    /** The type of the result, if there is one. */
    public ValueType resultType(ValueType operand) {
        if (!operand.isScalar()) {
            return operand == ValueType.MATRIX ? operand : ValueType.ANY;
        }
        if (this == NEGATE && (operand == ValueType.INT || operand == ValueType.SCALAR)) {
            return operand;
        }
        return this == NOT ? ValueType.BOOLEAN : ValueType.DOUBLE;
    }
}
