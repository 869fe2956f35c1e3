package dev.weft.exec.batch;

import dev.weft.data.DoubleValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.operator.TernaryOp;
import dev.weft.kernel.operator.TypeRule;
import dev.weft.kernel.operator.UnaryOp;
import java.util.List;

/** The cell-wise operations of a batch, with the types that they have in a single iteration. */
final class BatchArithmetic {
    private final BatchProgram program;
    private final BatchValue zero;

    BatchArithmetic(BatchProgram program) {
        DoubleValue value = new DoubleValue(0);
        this.program = program;
        this.zero = program.input(ValueType.DOUBLE, 1, /* varies= */ false, batch -> value);
    }

    BatchValue unary(UnaryOp op, BatchValue operand) {
        if (op.typeRule().takesInts() && operand.mayBeInt()) {
            Batch.require(op == UnaryOp.NEGATE);
            return binary(BinaryOp.SUBTRACT, zero.as(ValueType.INT), operand);
        }
        return apply(op.resultType(operand.type), op, operand);
    }

    BatchValue binary(BinaryOp op, BatchValue left, BatchValue right) {
        if (op.typeRule() != TypeRule.KEEPS_INTS || !left.mayBeInt() || !right.mayBeInt()) {
            return apply(op.resultType(left.type, right.type), op, left, right);
        }
        Batch.require(left.type == ValueType.INT && right.type == ValueType.INT);
        BatchValue result = apply(ValueType.INT, op, left, right);
        if (op == BinaryOp.MULTIPLY) {
            // An int is never -0.0.
            result = apply(ValueType.INT, BinaryOp.ADD, result, zero);
        }
        result.bits = switch (op) {
            case MULTIPLY -> left.bits + right.bits;
            case ADD, SUBTRACT, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR -> Math.max(left.bits, right.bits) + 1;
            default -> Long.SIZE;
        };
        Batch.require(result.bits <= BatchValue.MOST_INT_BITS);
        return result;
    }

    /** Numbers and rows of one cell are repeated to fit wider rows. */
    private BatchValue apply(ValueType type, Operation operation, BatchValue... operands) {
        int width = 1;
        boolean varies = false;
        for (BatchValue operand : operands) {
            Batch.require(operand.width == width || operand.width == 1 || width == 1);
            width = Math.max(width, operand.width);
            varies |= operand.varies;
        }
        return program.member(type, width, varies, operation, operands);
    }

    /** {@code ifelse}, which repeats numbers but no rows. */
    BatchValue ifElse(BatchValue condition, BatchValue whenTrue, BatchValue whenFalse) {
        boolean hasRows = condition.isRow() || whenTrue.isRow() || whenFalse.isRow();
        BatchValue result =
                choose(hasRows ? ValueType.MATRIX : whenTrue.type.join(whenFalse.type), condition, whenTrue, whenFalse);
        for (BatchValue operand : List.of(condition, whenTrue, whenFalse)) {
            Batch.require(!operand.isRow() || operand.width == result.width);
        }
        return result;
    }

    BatchValue choose(ValueType type, BatchValue condition, BatchValue whenTrue, BatchValue whenFalse) {
        BatchValue result = apply(type, TernaryOp.IF_ELSE, condition, whenTrue, whenFalse);
        result.bits = Math.max(whenTrue.bits, whenFalse.bits);
        return result;
    }

    /** The value as an output of the region, which an input cannot be. */
    BatchValue computed(BatchValue value) {
        return value.operator.operation != null ? value : copy(value);
    }

    /** Taking away zero changes no bit. */
    BatchValue copy(BatchValue value) {
        return apply(value.type, BinaryOp.SUBTRACT, value, zero);
    }

    /** The value with a row for each iteration. Multiplying by ones changes no bit. */
    BatchValue varying(BatchValue value, BatchValue counter) {
        return value.varies
                ? value
                : apply(
                        value.type,
                        BinaryOp.MULTIPLY,
                        value,
                        apply(ValueType.BOOLEAN, BinaryOp.EQUAL, counter, counter));
    }
}
