package dev.weft.kernel.operator;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.runtime.ScriptError;

/** Operations on typed scalars. */
public final class Scalars {
    private Scalars() {}

    public static Scalar unary(UnaryOp op, Scalar operand) {
        if (op.typeRule().takesInts() && operand instanceof IntValue whole) {
            return new IntValue(op.ofInts(whole.value()));
        }
        double result = op.apply(operand.asDouble());
        return op.typeRule().givesTruth() ? BooleanValue.of(result != 0) : new DoubleValue(result);
    }

    public static Scalar binary(BinaryOp op, Scalar left, Scalar right) {
        if (left instanceof IntValue a && right instanceof IntValue b) {
            if (op.typeRule().takesInts()) {
                return op.givesTruth()
                        ? BooleanValue.of(op.holdsForInts(a.value(), b.value()))
                        : new IntValue(op.ofInts(a.value(), b.value()));
            }
        } else if (left instanceof StringValue || right instanceof StringValue) {
            if (op == BinaryOp.ADD) {
                return left instanceof StringValue string
                        ? string.plus(right.text())
                        : new StringValue(left.text().concat(right.text()));
            }
            if (op.isComparison()) {
                return BooleanValue.of(op.holdsForInts(left.text().compareTo(right.text()), 0));
            }
        }
        double result = op.isWholeDivision()
                ? WholeDivision.ofNumbers(op, left, right)
                : op.apply(left.asDouble(), right.asDouble());
        return op.givesTruth() ? BooleanValue.of(result != 0) : new DoubleValue(result);
    }

    /** The chosen value keeps its type. */
    public static Scalar select(Scalar condition, Scalar whenTrue, Scalar whenFalse) {
        return condition.asBoolean() ? whenTrue : whenFalse;
    }

    static ScriptError overflow(String expression) {
        return new ScriptError(
                "integer overflow: " + expression + " does not fit in 64 bits",
                "convert an operand with as.double to get a rounded result");
    }

    static ScriptError zeroDivisor(long dividend, BinaryOp op) {
        return new ScriptError(
                "integer division by zero in " + dividend + " " + op.symbol() + " 0",
                "test the divisor first, or convert an operand with as.double to get NaN or Infinity");
    }
}
