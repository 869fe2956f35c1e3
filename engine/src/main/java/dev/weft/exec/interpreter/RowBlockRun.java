package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.reduction.Combiner;
import dev.weft.exec.run.Run;
import dev.weft.exec.run.WorkerState;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.LoopFactory;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.CellTests;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.algebra.Products;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.ProductForm;
import dev.weft.program.Instruction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a row-wise fused operator.
 *
 * <p>Blocks form chunks, which may run on any thread. Both are cut by the row count alone, and the chunks' partial
 * results are combined in order, so the bits do not depend on the threads.
 */
final class RowBlockRun {
    private static final int MOST_CHUNKS = 16;
    private static final int LEAST_BLOCKS_PER_CHUNK = 8;

    /** Each chunk clears and adds a partial result as long as a row, which for a sparse matrix is no small cost. */
    private static final int CELLS_PER_PARTIAL_CELL = 32;

    /** One worker's executable copy of the operator's body. */
    private static final class Body {
        final Unit unit;
        final Step steps;
        final int[] parameters;
        final int[][] operands;

        Body(WorkerState worker, LoopFactory loops, Instruction.RowBlocks operator) {
            Set<String> live = new HashSet<>(operator.parameters());
            unit = new Unit(worker, loops, List.of(), Set.of());
            parameters = unit.slots(operator.parameters());
            operands = new int[operator.outputs().size()][];
            for (int i = 0; i < operands.length; i++) {
                operands[i] = unit.slots(operator.outputs().get(i).operands());
                live.addAll(operator.outputs().get(i).operands());
            }
            steps = new StraightLine(unit, operator.body(), live);
        }
    }

    private final Instruction.RowBlocks operator;
    private final Value[] inputs;
    private final Context caller;
    private final LoopFactory loops;
    private final int rows;
    private final @Nullable DenseMatrix[] stacks;

    /** Quicker, but a zero factor then does not hide a NaN or an infinity. */
    private boolean addsInPlace = true;

    RowBlockRun(Instruction.RowBlocks operator, Value[] inputs, SymbolTable table) {
        this.operator = operator;
        this.inputs = inputs;
        this.caller = table.context;
        this.loops = table.unit.loops;
        this.rows = ((Matrix) inputs[0]).rows();
        this.stacks = new DenseMatrix[operator.outputs().size()];
    }

    Value run() {
        try {
            int blocks = Math.max(1, rows / operator.blockRows());
            ListValue results = inBlocks(blocks);
            addsInPlace = hasFiniteProducts(results);
            return addsInPlace ? results : inBlocks(blocks);
        } catch (ScriptError aboutABlock) {
            // As one block it fails with the shapes that the script has.
            addsInPlace = false;
            return inBlocks(1);
        }
    }

    private boolean hasFiniteProducts(ListValue results) {
        for (int output = 0; output < stacks.length; output++) {
            if (operator.outputs().get(output).combine() == Instruction.RowBlocks.Combine.CROSS_PRODUCT
                    && !CellTests.areFinite((Matrix) results.entries().get(output))) {
                return false;
            }
        }
        return true;
    }

    private ListValue inBlocks(int blocks) {
        long affordable = inputs[0].bytes() / Double.BYTES / (CELLS_PER_PARTIAL_CELL * (Slices.cols(inputs[0]) + 1L));
        int chunks = (int) Math.max(1, Math.min(affordable, Math.min(MOST_CHUNKS, blocks / LEAST_BLOCKS_PER_CHUNK)));
        @Nullable Value[][] partials = new Value[chunks][stacks.length];
        Run run = caller.run;
        ThreadBudget threads = run.settings.threadBudget;
        threads.forEachChunk(chunks, (lane, chunk) -> {
            WorkerState worker = lane == 0 ? caller.worker : run.borrowWorker();
            try {
                Context context =
                        lane == 0 ? caller : new Context(worker, caller.output, caller.cancellation, caller.stream);
                runChunk(
                        context,
                        (int) ((long) blocks * chunk / chunks),
                        (int) ((long) blocks * (chunk + 1) / chunks),
                        blocks,
                        partials[chunk]);
            } finally {
                if (lane != 0) {
                    run.giveBack(worker);
                }
            }
        });
        List<Value> results = new ArrayList<>();
        for (int output = 0; output < stacks.length; output++) {
            Value total = stacks[output] != null ? stacks[output] : requireNonNull(partials[0][output]);
            for (int chunk = 1; chunk < chunks && stacks[output] == null; chunk++) {
                Value partial = requireNonNull(partials[chunk][output]);
                total = combine(output, total, partial, caller.worker);
                combiner(output, caller.worker).recycle(partial);
            }
            results.add(total);
        }
        return ListValue.of(results);
    }

    private void runChunk(Context context, int firstBlock, int untilBlock, int blocks, @Nullable Value[] partials) {
        WorkerState worker = context.worker;
        Body body = worker.copyOf(operator, Body.class, () -> new Body(worker, loops, operator));
        SymbolTable table = new SymbolTable(body.unit, context);
        for (int block = firstBlock; block < untilBlock; block++) {
            int from = block * operator.blockRows();
            int height = block == blocks - 1 ? rows - from : operator.blockRows();
            for (int i = 0; i < inputs.length; i++) {
                Value input = inputs[i];
                table.borrow(
                        body.parameters[i],
                        i < operator.cut()
                                ? ((Matrix) input).slice(new Region(from, 0, height, Slices.cols(input)))
                                : input);
            }
            body.steps.run(table);
            for (int output = 0; output < partials.length; output++) {
                partials[output] = gather(output, body.operands[output], table, from, partials[output]);
            }
        }
        table.releaseAll();
        context.cancellation.check();
    }

    /** Takes in one block's value of an output, and returns the chunk's partial result. */
    private @Nullable Value gather(int output, int[] operands, SymbolTable table, int from, @Nullable Value partial) {
        Value value = requireNonNull(table.held(operands[0]));
        switch (operator.outputs().get(output).combine()) {
            case STACK -> {
                stack(output, ((Matrix) value).cols(), table.workspace).assign(from, 0, (Matrix) value);
                return null;
            }
            case CROSS_PRODUCT -> {
                Matrix right = (Matrix) requireNonNull(table.held(operands[1]));
                if (!addsInPlace) {
                    Matrix product = Products.multiply(
                                    ProductForm.LEFT_TRANSPOSED, (Matrix) value, right, table.workspace)
                            .toDense();
                    return partial == null ? product : combine(output, partial, product, table.context.worker);
                }
                DenseMatrix sum = (DenseMatrix) partial;
                if (sum == null) {
                    sum = table.workspace.takeMatrix(((Matrix) value).cols(), right.cols());
                    sum.fill(0);
                }
                Products.addLeftTransposed((Matrix) value, right, sum, table.workspace);
                return sum;
            }
            default -> {
                return partial == null ? Slices.detach(value) : combine(output, partial, value, table.context.worker);
            }
        }
    }

    private synchronized DenseMatrix stack(int output, int cols, Workspace workspace) {
        DenseMatrix stack = stacks[output];
        if (stack == null) {
            stack = workspace.takeMatrix(rows, cols);
            stacks[output] = stack;
        }
        return stack;
    }

    private Value combine(int output, Value total, Value partial, WorkerState worker) {
        return combiner(output, worker).combine(total, partial);
    }

    private Combiner combiner(int output, WorkerState worker) {
        BinaryOp op = switch (operator.outputs().get(output).combine()) {
            case MIN -> BinaryOp.MIN;
            case MAX -> BinaryOp.MAX;
            default -> BinaryOp.ADD;
        };
        return worker.copyOf(op, Combiner.class, () -> new Combiner(op, worker.workspace));
    }
}
