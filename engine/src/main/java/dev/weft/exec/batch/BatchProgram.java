package dev.weft.exec.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Pieces;
import dev.weft.exec.interpreter.Selector;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.SerialAccumulator;
import dev.weft.exec.step.SharedVariable;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.Operation;
import dev.weft.kernel.region.OperatorBackends;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A loop body as one region over a {@link Batch}, with its stores. It computes everything first, so whatever is unfit leaves no trace. */
final class BatchProgram {
    /** A matrix of which each iteration touches the row at the loop variable plus an offset. */
    private record Rows(int slot, long offset, boolean written) {}

    private record Store(int target, int output) {}

    private record Contribution(int slot, Statement.Contribute statement, int output) {}

    /** @param sources for each input of the region, its reader */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Compiled(FusedRegion region, RegionKernel kernel, int[] sources) {}

    /** The loop variable stays below 2 to this power. */
    static final int COUNTER_BITS = 31;

    private static final int MOST_ROWS = 512;
    private static final int MOST_CELLS = 1 << 13;

    /** Each input of the region, and its reader. All are read, since an iteration would fail on one that is out of bounds. */
    private final List<Operator> inputs = new ArrayList<>();

    private final List<Batch.Reader> readers = new ArrayList<>();
    private final List<Operator> members = new ArrayList<>();
    private final List<Operator> outputs = new ArrayList<>();
    private final List<Rows> rows = new ArrayList<>();
    private final List<Store> stores = new ArrayList<>();
    private final List<Contribution> contributions = new ArrayList<>();
    private final BitSet held = new BitSet();
    private int widest = 1;

    private @Nullable Compiled compiled;

    BatchValue input(ValueType type, int width, boolean varies, Batch.Reader reader) {
        BatchValue value = new BatchValue(type, width, varies, null, List.of());
        widest = Math.max(widest, width);
        inputs.add(value.operator);
        readers.add(reader);
        return value;
    }

    BatchValue member(ValueType type, int width, boolean varies, Operation operation, BatchValue... operands) {
        List<Operator> read = new ArrayList<>();
        for (BatchValue operand : operands) {
            read.add(operand.operator);
        }
        BatchValue value = new BatchValue(type, width, varies, operation, read);
        members.add(value.operator);
        return value;
    }

    /** A view of each iteration's row, in the columns that the selector picks. */
    BatchValue rowsOf(int slot, long offset, boolean written, Selector columns, int width) {
        rows.add(new Rows(slot, offset, written));
        return input(
                ValueType.MATRIX,
                width,
                /* varies= */ true,
                batch -> {
                    DenseMatrix matrix = (DenseMatrix) requireNonNull(batch.table.held(slot));
                    Region all = columns.select(matrix, batch.table);
                    Batch.require(all.cols() == width);
                    return matrix.slice(new Region(batch.first + offset - 1, all.col(), batch.count, width));
                });
    }

    void requireHeld(int slot) {
        held.set(slot);
    }

    void store(Operator target, Operator value) {
        stores.add(new Store(inputs.indexOf(target), output(value)));
    }

    void contribute(int slot, Statement.Contribute statement, Operator value) {
        contributions.add(new Contribution(slot, statement, output(value)));
    }

    /** Returns its position among the results. */
    int output(Operator value) {
        if (!outputs.contains(value)) {
            outputs.add(value);
        }
        return outputs.indexOf(value);
    }

    private Compiled compile() {
        Set<Operator> needed = new HashSet<>(outputs);
        for (int i = members.size() - 1; i >= 0; i--) {
            if (needed.contains(members.get(i))) {
                needed.addAll(members.get(i).operands);
            }
        }
        members.retainAll(needed);
        FusedRegion region = new FusedRegion(members, outputs, FusedRegion.Rows.ITERATIONS, 0);
        int[] sources = new int[region.inputs.size()];
        Arrays.setAll(sources, i -> inputs.indexOf(region.inputs.get(i)));
        return new Compiled(region, OperatorBackends.STRIPS.compile(region), sources);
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
        Value[] read = new Value[readers.size()];
        List<Value> results;
        try {
            results = compute(new Batch(table, first, count), read);
        } catch (Batch.Unfit | ScriptError | Pieces.NotSent leftToTheInterpreter) {
            return false;
        }
        for (int row = 0; !contributions.isEmpty() && row != count; row++) {
            contribute(table, results, row);
        }
        for (Store store : stores) {
            ((DenseMatrix) read[store.target]).assign(0, 0, (Matrix) results.get(store.output));
        }
        for (Value result : results) {
            table.workspace.recycle(result);
        }
        return true;
    }

    /** The outputs, for a program without stores. */
    List<Value> compute(Batch batch) {
        return compute(batch, new Value[readers.size()]);
    }

    /** @param read is filled with the inputs */
    private List<Value> compute(Batch batch, Value[] read) {
        Compiled code = compiled != null ? compiled : compile();
        compiled = code;
        for (int i = 0; i != read.length; i++) {
            read[i] = readers.get(i).read(batch);
        }
        Value[] operands = new Value[code.sources.length];
        for (int i = 0; i != operands.length; i++) {
            operands[i] = read[code.sources[i]];
        }
        return code.region.results(code.kernel.run(operands, batch.table.workspace));
    }

    /** See {@link LaneCosts#saving}. */
    double savingInLanes(Set<Operator> carried) {
        return LaneCosts.saving(members, outputs, carried);
    }

    private void contribute(SymbolTable table, List<Value> results, int row) {
        for (int i = 0; i != contributions.size(); i++) {
            Contribution next = contributions.get(i);
            ((Accumulator) requireNonNull(table.shared(next.slot)))
                    .addDouble(next.statement, ((DenseMatrix) results.get(next.output)).get(row, 0));
        }
    }
}
