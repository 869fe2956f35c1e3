package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.generated.FormulaLoop;
import dev.weft.kernel.generated.LoopOperands;
import java.util.List;

/** Several steps as one generated loop. It reads and writes matrices in place wherever their cells lie in long runs. */
final class GeneratedStep implements StripStep {
    /** A strip, or the matrix of a register. Only if that cannot be read in place is it loaded into the slot. */
    record Input(int register, int slot) {}

    /** Shorter rows with gaps between them are better copied into one run. */
    private static final int LEAST_COLS_IN_PLACE = 32;

    private final FormulaLoop loop;
    private final Input[] inputs;
    private final Coefficient[] parameters;
    private final int[] outputs;

    /** The slot of the last step's value is the last output. */
    GeneratedStep(FormulaLoop loop, List<Input> inputs, List<Coefficient> parameters, int[] outputs) {
        this.loop = loop;
        this.inputs = inputs.toArray(new Input[0]);
        this.parameters = parameters.toArray(new Coefficient[0]);
        this.outputs = outputs;
    }

    FormulaLoop loop() {
        return loop;
    }

    @Override
    public int out() {
        return outputs[outputs.length - 1];
    }

    @Override
    public boolean reads(int slot) {
        for (Input input : inputs) {
            if (input.slot() == slot) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void run(Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
        LoopOperands operands = inputsOf(values, slots, strips, row, col, rows, cols);
        for (int output : outputs) {
            operands.addBlock(slots[output], 0, cols);
        }
        loop.run(operands, rows, cols);
    }

    /** Nothing follows the last step, so it has one output. */
    @Override
    public void runInto(
            DenseMatrix target, Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
        if (!hasLongRuns(target, rows, cols)) {
            StripStep.super.runInto(target, values, slots, strips, row, col, rows, cols);
            return;
        }
        LoopOperands operands = inputsOf(values, slots, strips, row, col, rows, cols);
        addBlock(operands, target, row, col, rows, cols);
        loop.run(operands, rows, cols);
    }

    private LoopOperands inputsOf(
            Value[] values, double[][] slots, Strips strips, int row, int col, int rows, int cols) {
        LoopOperands operands = strips.loopOperands();
        for (int i = 0; i < parameters.length; i++) {
            operands.setParameter(i, parameters[i].in(values));
        }
        for (Input input : inputs) {
            Matrix matrix = input.register() == NO_REGISTER ? null : (Matrix) values[input.register()];
            if (matrix instanceof DenseMatrix dense
                    && !isRepeated(dense, col, rows, cols)
                    && hasLongRuns(dense, rows, cols)) {
                addBlock(operands, dense, row, col, rows, cols);
                continue;
            }
            if (matrix != null) {
                strips.load(matrix, row, col, rows, cols, slots[input.slot()]);
            }
            operands.addBlock(slots[input.slot()], 0, cols);
        }
        return operands;
    }

    /** Whether it is a vector whose cells this block needs more than once. */
    private static boolean isRepeated(DenseMatrix matrix, int col, int rows, int cols) {
        return matrix.cols() < col + cols || matrix.rows() < rows;
    }

    private static boolean hasLongRuns(DenseMatrix matrix, int rows, int cols) {
        return rows == 1 || matrix.stride() == cols || cols >= LEAST_COLS_IN_PLACE;
    }

    private static void addBlock(LoopOperands operands, DenseMatrix matrix, int row, int col, int rows, int cols) {
        int above = matrix.rows() == 1 ? 0 : row * matrix.stride();
        operands.addBlock(matrix.array(), matrix.offset() + above + col, rows == 1 ? cols : matrix.stride());
    }
}
