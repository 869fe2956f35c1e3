package dev.weft.kernel.generated;

import dev.weft.kernel.operator.Operation;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.WeakHashMap;

/** A formula as a generated class, which any thread may run. It needs the Vector API. */
public final class FormulaLoop {
    /** The generated methods. Each computes the columns from {@code from} until {@code to} of every row. */
    interface Code {
        /** The columns fill whole vectors. */
        void vectors(LoopOperands operands, int rows, int from, int to);

        void cells(LoopOperands operands, int rows, int from, int to);
    }

    /**
     * By their bytecode, so that the JIT compiles equal formulas once. Only a loop holds its key, so the entry and the
     * class go with the last program that uses them.
     */
    private static final Map<ByteBuffer, WeakReference<FormulaLoop>> LOADED = new WeakHashMap<>();

    /** A warm-up goes round both loops, since C2 would leave out a branch that it has never seen taken. */
    private static final int WARM_UP_ROWS = 2;

    private static final int WARM_UP_COLS = 4 * VectorInstructions.WIDTH;

    private final ByteBuffer key;
    private final Code code;
    private final int blocks;
    private final int parameters;

    private FormulaLoop(Formula formula, byte[] bytecode) {
        this.key = ByteBuffer.wrap(bytecode);
        this.code = load(bytecode);
        this.blocks = formula.blocks();
        this.parameters = formula.parameters();
    }

    /** Whether a formula may apply this operation. */
    public static boolean supports(Operation operation) {
        return VectorInstructions.supports(operation);
    }

    public static FormulaLoop of(Formula formula) {
        byte[] bytecode = LoopWriter.classFor(formula);
        ByteBuffer key = ByteBuffer.wrap(bytecode);
        synchronized (LOADED) {
            WeakReference<FormulaLoop> known = LOADED.get(key);
            FormulaLoop loop = known == null ? null : known.get();
            if (loop == null) {
                loop = new FormulaLoop(formula, bytecode);
                // Putting alone would keep the key of a loop that is gone.
                LOADED.remove(key);
                LOADED.put(loop.key, new WeakReference<>(loop));
            }
            return loop;
        }
    }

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
