package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.kernel.cellwise.FusedKernel;
import dev.weft.kernel.operator.CellChain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an expression gives in each iteration of a {@link Batch}: a number, or a row. It is either in a register, or a
 * cell-wise operation that has yet to join a chain.
 */
final class BatchValue {
    /** Ints are held as doubles, which are exact up to this many bits. */
    static final int MOST_INT_BITS = 53;

    /** Makes the step of a chain from the positions of its operands. */
    interface Operator {
        CellChain.Step step(int[] operands);
    }

    /** A row is a {@link ValueType#MATRIX}; a {@link ValueType#NUMBER} is an int in some iterations only. */
    final ValueType type;

    final int width;

    /** Whether it has a row for each iteration, rather than one for all. */
    final boolean varies;

    /** For an int, a bound on its size. */
    int bits;

    /** Set if it is the loop variable plus this. */
    @Nullable
    Long offset;

    private final int register;
    private final @Nullable Operator operator;
    private final List<BatchValue> operands;

    private BatchValue(
            ValueType type,
            int width,
            boolean varies,
            int register,
            @Nullable Operator operator,
            List<BatchValue> operands) {
        this.type = type;
        this.width = width;
        this.varies = varies;
        this.register = register;
        this.operator = operator;
        this.operands = operands;
    }

    static BatchValue inRegister(ValueType type, int width, boolean varies, int register) {
        return new BatchValue(type, width, varies, register, null, List.of());
    }

    /** Numbers and rows of one cell are repeated to fit wider rows. */
    static BatchValue of(ValueType type, Operator operator, BatchValue... operands) {
        int width = 1;
        boolean varies = false;
        for (BatchValue operand : operands) {
            Batch.require(operand.width == width || operand.width == 1 || width == 1);
            width = Math.max(width, operand.width);
            varies |= operand.varies;
        }
        return new BatchValue(type, width, varies, -1, operator, List.of(operands));
    }

    /** The same cells. */
    BatchValue as(ValueType other) {
        return other == type ? this : new BatchValue(other, width, varies, register, operator, operands);
    }

    boolean isRow() {
        return type == ValueType.MATRIX;
    }

    boolean mayBeInt() {
        return type == ValueType.INT || type == ValueType.NUMBER;
    }

    /** Negative if it is not in one. */
    int register() {
        return register;
    }

    /** Computes it from registers into a new matrix, in one pass. It must vary. */
    Batch.Operation fused() {
        List<BatchValue> inputs = new ArrayList<>();
        List<BatchValue> computed = new ArrayList<>();
        gather(inputs, computed);
        List<CellChain.Step> steps = new ArrayList<>();
        for (BatchValue value : computed) {
            int[] positions = new int[value.operands.size()];
            for (int i = 0; i < positions.length; i++) {
                BatchValue operand = value.operands.get(i);
                positions[i] =
                        operand.register >= 0 ? inputs.indexOf(operand) : inputs.size() + computed.indexOf(operand);
            }
            steps.add(requireNonNull(value.operator).step(positions));
        }
        FusedKernel kernel = FusedKernel.repeatingAnySide(new CellChain(inputs.size(), steps, null));
        int[] registers = new int[inputs.size()];
        Arrays.setAll(registers, i -> inputs.get(i).register);
        return batch -> {
            Value[] values = new Value[registers.length];
            for (int i = 0; i != values.length; i++) {
                values[i] = batch.registers[registers[i]];
            }
            return kernel.run(values, batch.workspace);
        };
    }

    private void gather(List<BatchValue> inputs, List<BatchValue> computed) {
        List<BatchValue> own = register >= 0 ? inputs : computed;
        if (!own.contains(this)) {
            for (BatchValue operand : operands) {
                operand.gather(inputs, computed);
            }
            own.add(this);
        }
    }
}
