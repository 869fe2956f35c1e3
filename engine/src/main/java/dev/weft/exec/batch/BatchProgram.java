package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.exec.interpreter.Selector;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.SerialAccumulator;
import dev.weft.exec.step.SharedVariable;
import dev.weft.exec.step.SymbolTable;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop body that runs on a {@link Batch}. It computes everything first, so whatever is unfit leaves no trace. */
final class BatchProgram {
    /** A matrix of which each iteration touches the row at the loop variable plus an offset. */
    private record Rows(int slot, long offset, boolean written) {}

    private record Store(int target, int value) {}

    private record Contribution(int slot, Statement.Contribute statement, int value) {}

    /** The loop variable stays below 2 to this power. */
    static final int COUNTER_BITS = 31;

    private static final int MOST_ROWS = 512;
    private static final int MOST_CELLS = 1 << 13;

    private final List<Batch.Operation> operations = new ArrayList<>();

    /** The registers that hold a matrix of their own. */
    private final BitSet fresh = new BitSet();

    private final List<Rows> rows = new ArrayList<>();
    private final List<Store> stores = new ArrayList<>();
    private final List<Contribution> contributions = new ArrayList<>();
    private final BitSet held = new BitSet();
    private int widest = 1;

    /** Returns the register of an operation that gives a number, or a view of a variable. */
    int read(int width, Batch.Operation operation) {
        widest = Math.max(widest, width);
        operations.add(operation);
        return operations.size() - 1;
    }

    /** Returns the register of an operation that gives a new matrix. */
    int compute(int width, Batch.Operation operation) {
        fresh.set(operations.size());
        return read(width, operation);
    }

    boolean isFresh(int register) {
        return register >= 0 && fresh.get(register);
    }

    /** Returns the register of a view of each iteration's row, in the columns that the selector picks. */
    int rowsOf(int slot, long offset, boolean written, Selector columns, int width) {
        rows.add(new Rows(slot, offset, written));
        return read(width, batch -> {
            DenseMatrix matrix = (DenseMatrix) requireNonNull(batch.table.held(slot));
            Region all = columns.select(matrix, batch.table);
            Batch.require(all.cols() == width);
            return matrix.slice(new Region(batch.first + offset - 1, all.col(), batch.count, width));
        });
    }

    void requireHeld(int slot) {
        held.set(slot);
    }

    void store(int target, int value) {
        stores.add(new Store(target, value));
    }

    void contribute(int slot, Statement.Contribute statement, int value) {
        contributions.add(new Contribution(slot, statement, value));
    }

    /** Bytecode is the better tier for a body without them. */
    boolean hasWideRows() {
        return widest > 1;
    }

    /** How many of the available iterations to run next; 0 if the first of them has to run alone. */
    int fit(SymbolTable table, long first, long available) {
        long count = Math.min(available, Math.min(MOST_ROWS, MOST_CELLS / widest));
        for (int i = 0; i != rows.size(); i++) {
            Rows touched = rows.get(i);
            Value held = touched.written ? table.writable(touched.slot) : table.held(touched.slot);
            long row = first + touched.offset;
            count = held instanceof DenseMatrix matrix && row >= 1 ? Math.min(count, matrix.rows() - row + 1) : 0;
        }
        for (int slot = held.nextSetBit(0); slot >= 0; slot = held.nextSetBit(slot + 1)) {
            count = table.held(slot) == null ? 0 : count;
        }
        for (int i = 0; i != contributions.size(); i++) {
            count = takesNumbers(table.shared(contributions.get(i).slot)) ? count : 0;
        }
        boolean isSmall = first > -(1L << COUNTER_BITS) && first < (1L << COUNTER_BITS) - MOST_ROWS;
        return isSmall && Threshold.BATCH_ROWS.isReachedBy(count) ? (int) count : 0;
    }

    /** Adding a double to such a variable cannot fail. */
    private static boolean takesNumbers(@Nullable SharedVariable variable) {
        return variable instanceof Accumulator
                && !(variable instanceof SerialAccumulator)
                && variable.peek() instanceof Scalar start
                && start.type().isNumeric();
    }

    /** Returns false, with nothing changed, if a value is not of the kind that the program was planned for. */
    boolean run(SymbolTable table, long first, int count) {
        Batch batch = new Batch(table, first, count, operations.size());
        try {
            for (int register = 0; register != operations.size(); register++) {
                batch.registers[register] = operations.get(register).apply(batch);
            }
        } catch (Batch.Unfit | ScriptError | Pieces.NotSent leftToTheInterpreter) {
            return false;
        }
        // A contribution may be a view of cells that a store overwrites.
        for (int row = 0; !contributions.isEmpty() && row != count; row++) {
            contribute(batch, row);
        }
        for (int i = 0; i != stores.size(); i++) {
            batch.matrix(stores.get(i).target).assign(0, 0, batch.matrix(stores.get(i).value));
        }
        for (int register = fresh.nextSetBit(0); register >= 0; register = fresh.nextSetBit(register + 1)) {
            table.workspace.recycle(batch.matrix(register));
        }
        return true;
    }

    private void contribute(Batch batch, int row) {
        for (int i = 0; i != contributions.size(); i++) {
            Contribution next = contributions.get(i);
            ((Accumulator) requireNonNull(batch.table.shared(next.slot)))
                    .addDouble(next.statement, batch.matrix(next.value).get(row, 0));
        }
    }
}
