package dev.weft.kernel.generated;

import dev.weft.kernel.operator.Operation;
import java.lang.invoke.MethodHandles;

/** A formula as a generated class, which any thread may run. It needs the Vector API. */
public final class FormulaLoop {
    /** The generated methods. Each computes the columns from {@code from} until {@code to} of every row. */
    interface Code {
        /** The columns fill whole vectors. */
        void vectors(LoopOperands operands, int rows, int from, int to);

        void cells(LoopOperands operands, int rows, int from, int to);
    }

    /** A warm-up goes round both loops, since C2 would leave out a branch that it has never seen taken. */
    private static final int WARM_UP_ROWS = 2;

    private static final int WARM_UP_COLS = 4 * VectorInstructions.WIDTH;

    private final Code code;
    private final int blocks;
    private final int parameters;

    public FormulaLoop(CellFormula formula) {
        this.code = load(LoopWriter.classFor(formula));
        this.blocks = formula.blocks();
        this.parameters = formula.parameters();
    }

    /** Whether a formula may apply this operation. */
    public static boolean supports(Operation operation) {
        return VectorInstructions.supports(operation);
    }

    /** A hidden class is unloaded with the last program that uses it. */
    private static Code load(byte[] bytecode) {
        try {
            return MethodHandles.lookup()
                    .defineHiddenClass(bytecode, true)
                    .lookupClass()
                    .asSubclass(Code.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot load a generated loop", e);
        }
    }

    /** Uses up the operands' blocks. An output may be the very cells of an input, but may not overlap one in part. */
    public void run(LoopOperands operands, int rows, int cols) {
        boolean isOneRun = operands.areContiguous(cols);
        int runs = isOneRun ? 1 : rows;
        int length = isOneRun ? rows * cols : cols;
        int whole = length - length % VectorInstructions.WIDTH;
        try {
            if (whole > 0) {
                code.vectors(operands, runs, 0, whole);
            }
            if (whole < length) {
                code.cells(operands, runs, whole, length);
            }
        } finally {
            operands.clear();
        }
    }

    /** Draws the JIT's attention with short calls. It counts calls, and long ones would crawl until it has acted. */
    public void warmUp(int calls) {
        LoopOperands operands = new LoopOperands();
        for (int i = 0; i < blocks; i++) {
            operands.addBlock(new double[WARM_UP_ROWS * WARM_UP_COLS], 0, WARM_UP_COLS);
        }
        operands.setParameter(parameters, 0);
        for (int i = 0; i < calls; i++) {
            code.vectors(operands, WARM_UP_ROWS, 0, WARM_UP_COLS);
        }
    }
}
