package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.data.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loops that compute one strip of a chain's value. It is immutable, so the threads of a large operation share it. */
public final class StripProgram {
    /** What a register is to the program. */
    public enum Role {
        /** A scalar or a single cell. */
        NUMBER,
        /** A row that repeats in the same way in every strip. */
        ROW,
        MATRIX,
        /** A step of the result's shape, which exists only a strip at a time. */
        FUSED;

        /** The role of a value that exists in full; its shape is null if it is a scalar. */
        public static Role of(@Nullable Shape operand, Shape result) {
            if (operand == null) {
                return NUMBER;
            }
            if (operand.rows() != 1 || operand.is(result)) {
                return MATRIX;
            }
            return operand.cols() == 1 ? NUMBER : operand.cols() <= Strips.CELLS ? ROW : MATRIX;
        }
    }

    /** Gives the matrix in register 0. */
    public static final StripProgram IDENTITY = new StripProgram(List.of(), List.of(new StripStep.Load(0, 0)), 1);

    private final StripStep[] steps;
    private final int invariantSteps;
    private final int slotCount;
    private final int resultSlot;

    /** The invariant steps give the same for every strip. The last of the other steps gives the result. */
    StripProgram(List<StripStep> invariant, List<StripStep> varying, int slotCount) {
        List<StripStep> all = new ArrayList<>(invariant);
        all.addAll(varying);
        this.steps = all.toArray(new StripStep[0]);
        this.invariantSteps = invariant.size();
        this.slotCount = slotCount;
        this.resultSlot = steps[steps.length - 1].out();
    }

    /** Whether the last step shows that, as a square does. */
    public boolean isNeverNegative(Value[] values) {
        return steps[steps.length - 1].isNeverNegative(values);
    }

    /** The values that each strip is loaded from. */
    List<Value> matrices(Value[] values) {
        List<Value> loaded = new ArrayList<>();
        for (int i = invariantSteps; i < steps.length; i++) {
            if (steps[i] instanceof StripStep.Load load) {
                loaded.add(values[load.register()]);
            }
        }
        return loaded;
    }

    /** Computes a block of cells, and returns the strip that holds them in row order. */
    public double[] first(Value[] values, Strips strips, int row, int col, int rows, int cols) {
        return run(0, values, strips, row, col, rows, cols);
    }

    /** The same for a block that is no larger than the first, if nothing else has used the slots since. */
    double[] next(Value[] values, Strips strips, int row, int col, int rows, int cols) {
        return run(invariantSteps, values, strips, row, col, rows, cols);
    }

    private double[] run(int from, Value[] values, Strips strips, int row, int col, int rows, int cols) {
        double[][] slots = strips.slots(slotCount);
        for (int i = from; i < steps.length; i++) {
            steps[i].run(values, slots, strips, row, col, rows, cols);
        }
        return slots[resultSlot];
    }
}
