package dev.weft.kernel.operator;

import static dev.weft.kernel.operator.TypeRule.COMPARISON;
import static dev.weft.kernel.operator.TypeRule.DOUBLES;
import static dev.weft.kernel.operator.TypeRule.KEEPS_INTS;
import static dev.weft.kernel.operator.TypeRule.LOGIC;

import dev.weft.data.DoubleValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.math.GeneralPowers;
import dev.weft.kernel.math.MultiplyAdd;
import dev.weft.kernel.math.SmallPowers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of operations on two cells, whose entries work as those of {@link UnaryOp}. */
@SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
public enum BinaryOp implements Operation {
    ADD(KEEPS_INTS, "+") {
        @Override
        public double apply(double a, double b) {
            return a + b;
        }

        @Override
        public long ofInts(long a, long b) {
            try {
                return Math.addExact(a, b);
            } catch (ArithmeticException e) {
                throw Scalars.overflow(a + " + " + b);
            }
        }
    },
    SUBTRACT(KEEPS_INTS, "-") {
        @Override
        public double apply(double a, double b) {
            return a - b;
        }

        @Override
        public long ofInts(long a, long b) {
            try {
                return Math.subtractExact(a, b);
            } catch (ArithmeticException e) {
                throw Scalars.overflow(a + " - " + b);
            }
        }
    },
    MULTIPLY(KEEPS_INTS, "*") {
        @Override
        public double apply(double a, double b) {
            return a * b;
        }

        @Override
        public long ofInts(long a, long b) {
            try {
                return Math.multiplyExact(a, b);
            } catch (ArithmeticException e) {
                throw Scalars.overflow(a + " * " + b);
            }
        }
    },
    DIVIDE(DOUBLES, "/") {
        @Override
        public double apply(double a, double b) {
            return a / b;
        }
    },
    POWER(DOUBLES, "^") {
        @Override
        public double apply(double a, double b) {
            if (b == 2) {
                return a * a;
            }
            return !MultiplyAdd.IS_FUSED
                    ? Math.pow(a, b)
                    : SmallPowers.takes(b) ? SmallPowers.of(a, b) : GeneralPowers.of(a, b);
        }
    },
    MODULO(KEEPS_INTS, "%%") {
        /** Has the sign of {@code a}. */
        @Override
        public double apply(double a, double b) {
            return WholeDivision.isNeededFor(a, b)
                    ? WholeDivision.of(this, new DoubleValue(a), new DoubleValue(b))
                    : WholeDivision.roundedModulo(a, b);
        }

        @Override
        public long ofInts(long a, long b) {
            if (b == 0) {
                throw Scalars.zeroDivisor(a, this);
            }
            return a % b;
        }
    },
    QUOTIENT(KEEPS_INTS, "%/%") {
        /** Truncated toward zero, and never -0.0. */
        @Override
        public double apply(double a, double b) {
            return WholeDivision.isNeededFor(a, b)
                    ? WholeDivision.of(this, new DoubleValue(a), new DoubleValue(b))
                    : WholeDivision.roundedQuotient(a, b);
        }

        @Override
        public long ofInts(long a, long b) {
            if (b == 0) {
                throw Scalars.zeroDivisor(a, this);
            }
            return b == -1 ? UnaryOp.NEGATE.ofInts(a) : a / b;
        }
    },
    MIN(KEEPS_INTS, "min") {
        @Override
        public double apply(double a, double b) {
            return Math.min(a, b);
        }

        @Override
        public long ofInts(long a, long b) {
            return Math.min(a, b);
        }
    },
    MAX(KEEPS_INTS, "max") {
        @Override
        public double apply(double a, double b) {
            return Math.max(a, b);
        }

        @Override
        public long ofInts(long a, long b) {
            return Math.max(a, b);
        }
    },
    LESS(COMPARISON, "<") {
        @Override
        public boolean holds(double a, double b) {
            return a < b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a < b;
        }
    },
    LESS_EQUAL(COMPARISON, "<=") {
        @Override
        public boolean holds(double a, double b) {
            return a <= b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a <= b;
        }
    },
    GREATER(COMPARISON, ">") {
        @Override
        public boolean holds(double a, double b) {
            return a > b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a > b;
        }
    },
    GREATER_EQUAL(COMPARISON, ">=") {
        @Override
        public boolean holds(double a, double b) {
            return a >= b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a >= b;
        }
    },
    EQUAL(COMPARISON, "==") {
        @Override
        public boolean holds(double a, double b) {
            return a == b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a == b;
        }
    },
    NOT_EQUAL(COMPARISON, "!=") {
        @Override
        public boolean holds(double a, double b) {
            return a != b;
        }

        @Override
        public boolean holdsForInts(long a, long b) {
            return a != b;
        }
    },
    AND(LOGIC, "&") {
        @Override
        public boolean holds(boolean a, boolean b) {
            return a && b;
        }
    },
    OR(LOGIC, "|") {
        @Override
        public boolean holds(boolean a, boolean b) {
            return a || b;
        }
    },
    XOR(LOGIC, "xor") {
        @Override
        public boolean holds(boolean a, boolean b) {
            return a != b;
        }
    },
    BIT_AND(KEEPS_INTS, "bitwAnd") {
        @Override
        public long ofInts(long a, long b) {
            return a & b;
        }
    },
    BIT_OR(KEEPS_INTS, "bitwOr") {
        @Override
        public long ofInts(long a, long b) {
            return a | b;
        }
    },
    BIT_XOR(KEEPS_INTS, "bitwXor") {
        @Override
        public long ofInts(long a, long b) {
            return a ^ b;
        }
    },
    SHIFT_LEFT(KEEPS_INTS, "bitwShiftL") {
        /** Bits that leave the 64 are lost. A negative count shifts the other way. */
        @Override
        public long ofInts(long a, long count) {
            if (count < 0) {
                return a >> -Math.max(count, 1 - Long.SIZE);
            }
            return count < Long.SIZE ? a << count : 0;
        }
    },
    SHIFT_RIGHT(KEEPS_INTS, "bitwShiftR") {
        /** Keeps the sign. */
        @Override
        public long ofInts(long a, long count) {
            return SHIFT_LEFT.ofInts(a, -Math.max(count, -Long.SIZE));
        }
    };

    private final String symbol;
    private final List<String> aliases;
    private final TypeRule typeRule;

    BinaryOp(TypeRule typeRule, String symbol, String... aliases) {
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

    public static @Nullable BinaryOp spelled(String symbol) {
        for (BinaryOp op : values()) {
            if (op.symbol.equals(symbol)) {
                return op;
            }
        }
        return null;
    }

    /** The value for one pair of cells. An entry that has only {@link #ofInts} truncates them, and passes NaN on. */
    public double apply(double a, double b) {
        if (typeRule == KEEPS_INTS) {
            return Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : (double) ofInts((long) a, (long) b);
        }
        return (typeRule == LOGIC ? holds(a != 0, b != 0) : holds(a, b)) ? 1 : 0;
    }

    public long ofInts(long a, long b) {
        throw new UnsupportedOperationException(name());
    }

    public boolean holds(double a, double b) {
        throw new UnsupportedOperationException(name());
    }

    public boolean holdsForInts(long a, long b) {
        throw new UnsupportedOperationException(name());
    }

    public boolean holds(boolean a, boolean b) {
        throw new UnsupportedOperationException(name());
    }

    /** Whether two zeros give zero, so that only the entries of two sparse matrices need computing. */
    public boolean keepsZeros() {
        return apply(0, 0) == 0;
    }

    public boolean isComparison() {
        return typeRule == COMPARISON;
    }

    public boolean givesTruth() {
        return typeRule.givesTruth();
    }

    public boolean isWholeDivision() {
        return this == MODULO || this == QUOTIENT;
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
        ValueType type = typeRule.resultType(left, right);
        boolean mayJoinText = this == ADD && (left == ValueType.SCALAR || right == ValueType.SCALAR);
        return type == ValueType.DOUBLE && mayJoinText ? ValueType.SCALAR : type;
    }

    /** With a dense matrix of the same shape, these make a sparse one dense, whatever the cells are. */
    public boolean isSumOrDifference() {
        return this == ADD || this == SUBTRACT;
    }
}
