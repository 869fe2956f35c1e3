package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loops that compute one strip of a chain's value. Any number of threads may run it at once. */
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

    /** Fewer cells gain nothing from a generated loop. */
    private static final int LEAST_GENERATED_CELLS = 64;

    /** More steps would keep the JIT busy for seconds. */
    private static final int MOST_GENERATED_STEPS = 256;

    private final ProgramChooser chooser = new ProgramChooser(this);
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

    int length() {
        return steps.length - invariantSteps;
    }

    int slotCount() {
        return slotCount;
    }

    List<StripStep> invariant() {
        return Arrays.asList(steps).subList(0, invariantSteps);
    }

    List<StripStep> varying() {
        return Arrays.asList(steps).subList(invariantSteps, steps.length);
    }

    /** Computes a value that fits one strip, and returns the strip that holds its cells in row order. */
    public double[] whole(Value[] values, Strips strips, int rows, int cols) {
        return fastest((long) rows * cols, values, strips, 0, 0, rows, cols)
                .run(true, null, values, strips, 0, 0, rows, cols);
    }

    /** This program or one with the same bits, for so many cells whose first strip is the given block. */
    StripProgram fastest(long cells, Value[] values, Strips strips, int row, int col, int rows, int cols) {
        return cells < LEAST_GENERATED_CELLS || length() > MOST_GENERATED_STEPS || this == IDENTITY
                ? this
                : chooser.choose(cells, values, strips, row, col, rows, cols);
    }

    /**
     * Computes a block of cells, into its place in the target or, without one, in row order into the strip that it returns.
     *
     * @param isFirst false only for a block that is no larger than the first, if nothing else has used the slots since
     */
    double[] run(
            boolean isFirst,
            @Nullable DenseMatrix target,
            Value[] values,
            Strips strips,
            int row,
            int col,
            int rows,
            int cols) {
        double[][] slots = strips.slots(slotCount);
        int intoSlots = target == null ? steps.length : steps.length - 1;
        for (int i = isFirst ? 0 : invariantSteps; i < intoSlots; i++) {
            steps[i].run(values, slots, strips, row, col, rows, cols);
        }
        if (target != null) {
            steps[intoSlots].runInto(target, values, slots, strips, row, col, rows, cols);
        }
        return slots[resultSlot];
    }
}
