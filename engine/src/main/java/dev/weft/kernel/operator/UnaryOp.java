package dev.weft.kernel.operator;

import static dev.weft.kernel.operator.TypeRule.DOUBLES;
import static dev.weft.kernel.operator.TypeRule.KEEPS_INTS;
import static dev.weft.kernel.operator.TypeRule.LOGIC;

import dev.weft.data.ValueType;
import dev.weft.kernel.math.ExpLog;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.SinCos;
import java.util.List;

/**
 * The table of operations on one cell. An entry overrides the methods that its {@link TypeRule} names, and its built-in,
 * the interpreter, the strips' general loop and bytecode follow from it. Checkpoints depend on the entries' names.
 *
 * <p>Hot code calls a method on the entry itself, so the JIT inlines it, and a branch would keep a loop over a strip from
 * being vectorised. Weft's own series rest on a fused multiply-add; without one, the JDK's serve.
 */
@SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
public enum UnaryOp implements Operation {
    NEGATE(KEEPS_INTS, "-") {
        @Override
        public double apply(double x) {
            return -x;
        }

        @Override
        public long ofInts(long x) {
            if (x == Long.MIN_VALUE) {
                throw Scalars.overflow("-(" + x + ")");
            }
            return -x;
        }
    },
    NOT(LOGIC, "!") {
        @Override
        public boolean holds(boolean a) {
            return !a;
        }
    },
    ABS(DOUBLES, "abs") {
        @Override
        public double apply(double x) {
            return Math.abs(x);
        }
    },
    SIGN(DOUBLES, "sign") {
        @Override
        public double apply(double x) {
            return x > 0 ? 1 : x < 0 ? -1 : Math.abs(x);
        }
    },
    SQRT(DOUBLES, "sqrt") {
        @Override
        public double apply(double x) {
            return Math.sqrt(x);
        }
    },
    EXP(DOUBLES, "exp") {
        @Override
        public double apply(double x) {
            return MultiplyAdd.IS_FUSED ? ExpLog.exp(x) : Math.exp(x);
        }
    },
    LOG(DOUBLES, "log") {
        @Override
        public double apply(double x) {
            return MultiplyAdd.IS_FUSED ? ExpLog.log(x) : Math.log(x);
        }
    },
    ROUND(DOUBLES, "round") {
        /** Halves go up, and the result is never -0.0. */
        @Override
        public double apply(double x) {
            // Unlike x + 0.5, doubling is exact. The bounds matter only where it overflows.
            double rounded = Math.ceil(Math.floor(x + x) * 0.5);
            return Math.max(Math.min(rounded, Math.ceil(x)), Math.floor(x)) + 0.0;
        }
    },
    /** As SystemDS rounds, for its library: NaN gives 0. It is in this table because the keys of checkpoints name it. */
    ROUND_ZEROING(DOUBLES, "roundZeroing") {
        @Override
        public double apply(double x) {
            return Double.isNaN(x) ? 0 : ROUND.apply(x);
        }
    },
    FLOOR(DOUBLES, "floor") {
        @Override
        public double apply(double x) {
            return Math.floor(x);
        }
    },
    CEIL(DOUBLES, "ceil", "ceiling") {
        @Override
        public double apply(double x) {
            return Math.ceil(x);
        }
    },
    SIN(DOUBLES, "sin") {
        @Override
        public double apply(double x) {
            return MultiplyAdd.IS_FUSED ? SinCos.of(x, SinCos.SINE) : Math.sin(x);
        }
    },
    COS(DOUBLES, "cos") {
        @Override
        public double apply(double x) {
            return MultiplyAdd.IS_FUSED ? SinCos.of(x, SinCos.COSINE) : Math.cos(x);
        }
    },
    TAN(DOUBLES, "tan") {
        @Override
        public double apply(double x) {
            return Math.tan(x);
        }
    },
    ASIN(DOUBLES, "asin") {
        /** Beyond a half the JDK takes a square root bit by bit, which is ten times slower than this. Within 2 ulp. */
        @Override
        public double apply(double x) {
            return Math.abs(x) <= 0.5 ? Math.asin(x) : Math.atan(x / Math.sqrt((1 - x) * (1 + x)));
        }
    },
    ACOS(DOUBLES, "acos") {
        @Override
        public double apply(double x) {
            if (Math.abs(x) <= 0.5) {
                return Math.acos(x);
            }
            double fromEnd = 2 * Math.asin(Math.sqrt((1 - Math.abs(x)) / 2));
            return x > 0 ? fromEnd : Math.PI - fromEnd;
        }
    },
    ATAN(DOUBLES, "atan") {
        @Override
        public double apply(double x) {
            return Math.atan(x);
        }
    },
    SINH(DOUBLES, "sinh") {
        @Override
        public double apply(double x) {
            return Math.sinh(x);
        }
    },
    COSH(DOUBLES, "cosh") {
        @Override
        public double apply(double x) {
            return Math.cosh(x);
        }
    },
    TANH(DOUBLES, "tanh") {
        @Override
        public double apply(double x) {
            return MultiplyAdd.IS_FUSED ? ExpLog.tanh(x) : Math.tanh(x);
        }
    },
    IS_NAN(DOUBLES, "is.nan", "is.na", "isNaN", "isNA") {
        /** 0.0 or 1.0 rather than a boolean, as in SystemDS. */
        @Override
        public double apply(double x) {
            return Double.isNaN(x) ? 1 : 0;
        }
    },
    IS_INFINITE(DOUBLES, "is.infinite", "isInf") {
        /** 0.0 or 1.0 rather than a boolean, as in SystemDS. */
        @Override
        public double apply(double x) {
            return Double.isInfinite(x) ? 1 : 0;
        }
    };

    private final String symbol;
    private final List<String> aliases;
    private final TypeRule typeRule;

    UnaryOp(TypeRule typeRule, String symbol, String... aliases) {
        this.typeRule = typeRule;
        this.symbol = symbol;
        this.aliases = List.of(aliases);
    }

    /** How a script spells it. One that starts with a letter is a built-in function. */
    public String symbol() {
        return symbol;
    }

    public List<String> aliases() {
        return aliases;
    }

    public TypeRule typeRule() {
        return typeRule;
    }

    /** The value for one cell. */
    public double apply(double x) {
        return holds(x != 0) ? 1 : 0;
    }

    public long ofInts(long x) {
        throw new UnsupportedOperationException(name());
    }

    public boolean holds(boolean a) {
        throw new UnsupportedOperationException(name());
    }

    /** Whether zero gives zero, so that only the entries of a sparse matrix need computing. */
    public boolean keepsZeros() {
        return apply(0) == 0;
    }

    /** The type of the result, if there is one. */
    public ValueType resultType(ValueType operand) {
        if (!operand.isScalar()) {
            return operand == ValueType.MATRIX ? operand : ValueType.ANY;
        }
        return typeRule.resultType(operand, operand);
    }
}
