package dev.weft.kernel.operator;

import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cell-wise operations that run in one pass, with an optional closing aggregate.
 *
 * <p>Operands are registers: the inputs come first, then one for the result of each step. The last register is the
 * chain's value. A register may be read many times.
 */
public record CellChain(
        int inputs, List<Step> steps, @Nullable Aggregation aggregation) {
    public CellChain {
        steps = List.copyOf(steps);
    }

    public int registers() {
        return inputs + steps.size();
    }

    public Step stepFor(int register) {
        return steps.get(register - inputs);
    }

    /** One operation; its span places the error if the operands do not fit. */
    public sealed interface Step {
        @Nullable
        Span span();

        /** The registers that it reads, from left to right. */
        int[] operands();
    }

    public record UnaryStep(
            UnaryOp op, int operand, @Nullable Span span) implements Step {
        @Override
        public int[] operands() {
            return new int[] {operand};
        }
    }

    public record BinaryStep(
            BinaryOp op, int left, int right, @Nullable Span span) implements Step {
        @Override
        public int[] operands() {
            return new int[] {left, right};
        }
    }

    /** {@code ifelse}. */
    public record SelectStep(
            int condition,
            int whenTrue,
            int whenFalse,
            @Nullable Span span) implements Step {
        @Override
        public int[] operands() {
            return new int[] {condition, whenTrue, whenFalse};
        }
    }
}
