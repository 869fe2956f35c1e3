package dev.weft.kernel.operator;

import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.IntValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;

/** Operations on typed scalars. */
public final class Scalars {
    private Scalars() {}

    public static Scalar unary(UnaryOp op, Scalar operand) {
        if (op == UnaryOp.NEGATE && operand instanceof IntValue whole) {
            return new IntValue(ScalarMath.negate(whole.value()));
        }
        double result = op.apply(operand.asDouble());
        return op == UnaryOp.NOT ? BooleanValue.of(result != 0) : new DoubleValue(result);
    }

    public static Scalar binary(BinaryOp op, Scalar left, Scalar right) {
        if (left instanceof IntValue a && right instanceof IntValue b) {
            if (op.keepsInts()) {
                return new IntValue(compute(op, a.value(), b.value()));
            }
            if (op.isComparison()) {
                return holds(op, Long.compare(a.value(), b.value()));
            }
        } else if (left instanceof StringValue || right instanceof StringValue) {
            if (op == BinaryOp.ADD) {
                return left instanceof StringValue string
                        ? string.plus(right.text())
                        : new StringValue(left.text().concat(right.text()));
            }
            if (op.isComparison()) {
                return holds(op, left.text().compareTo(right.text()));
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

    private static long compute(BinaryOp op, long a, long b) {
        return switch (op) {
            case ADD -> ScalarMath.add(a, b);
            case SUBTRACT -> ScalarMath.subtract(a, b);
            case MULTIPLY -> ScalarMath.multiply(a, b);
            case MODULO -> ScalarMath.modulo(a, b);
            case QUOTIENT -> ScalarMath.quotient(a, b);
            case MIN -> ScalarMath.min(a, b);
            case MAX -> ScalarMath.max(a, b);
            case BIT_AND -> ScalarMath.bitAnd(a, b);
            case BIT_OR -> ScalarMath.bitOr(a, b);
            case BIT_XOR -> ScalarMath.bitXor(a, b);
            case SHIFT_LEFT -> ScalarMath.shiftLeft(a, b);
            case SHIFT_RIGHT -> ScalarMath.shiftRight(a, b);
            default -> throw new IllegalArgumentException(op + " does not give an int");
        };
    }

    private static BooleanValue holds(BinaryOp comparison, int order) {
        return BooleanValue.of(comparison.apply(order, 0) != 0);
    }
}
