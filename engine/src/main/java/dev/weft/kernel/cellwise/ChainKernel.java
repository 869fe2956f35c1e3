package dev.weft.kernel.cellwise;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.ScriptError;
import org.jspecify.annotations.Nullable;

/**
 * Runs a region that is one chain, with the value, type, errors and bits of its members applied one by one; only
 * {@link WeightedSums} round otherwise. Several threads may run it at once.
 */
public final class ChainKernel implements RegionKernel {
    private final FusedRegion chain;
    private final int inputCount;
    private final @Nullable Aggregation aggregation;

    /** The register of the value that the aggregate takes or, without one, of the result. */
    private final int cells;

    /** By register: that of the last member to read it. */
    private final int[] lastReaders;

    /** It is immutable, so threads that replace one another's lose only time. */
    private @Nullable ChainLayout lastLayout;

    public ChainKernel(FusedRegion chain) {
        this.chain = chain;
        this.inputCount = chain.inputs.size();
        this.aggregation = chain.last().operation instanceof Aggregation closing ? closing : null;
        this.cells = chain.registers() - (aggregation == null ? 1 : 2);
        this.lastReaders = new int[chain.registers()];
        for (int register = inputCount; register <= cells; register++) {
            for (int operand : chain.operands(register)) {
                lastReaders[operand] = register;
            }
        }
    }

    /** Its inputs are the members' other operands, in the order in which they are first read. */
    public static ChainKernel of(Operator... members) {
        return new ChainKernel(FusedRegion.of(members));
    }

    @Override
    public Value run(Value[] inputs, Workspace workspace) {
        return runReusing(inputs, null, workspace);
    }

    @Override
    public Value runReusing(Value[] inputs, @Nullable DenseMatrix spent, Workspace workspace) {
        ChainLayout layout = layoutFor(inputs);
        if (layout == null) {
            return runStepByStep(inputs, workspace);
        }
        Value[] values = withSmallSteps(layout, inputs, workspace);
        Shape shape = layout.shape;
        Value result = aggregation == null
                ? Sweep.store(
                        layout.program,
                        values,
                        fits(spent, shape) ? requireNonNull(spent) : workspace.takeMatrix(shape.rows(), shape.cols()),
                        workspace)
                : aggregate(aggregation, layout, values, workspace);
        recycle(values, layout, workspace);
        return result;
    }

    private Value aggregate(Aggregation closing, ChainLayout layout, Value[] values, Workspace workspace) {
        if (layout.weighsSums) {
            int[] factors = chain.operands(cells);
            return WeightedSums.of(
                    closing.axis(), (DenseMatrix) values[factors[0]], (DenseMatrix) values[factors[1]], workspace);
        }
        if (!takesEachRowAlone(closing)) {
            return Aggregates.of(closing, layout.program, values, layout.shape, workspace);
        }
        DenseMatrix rows = workspace.takeMatrix(layout.shape.rows(), layout.shape.cols());
        Value result = aggregate(closing, Sweep.store(layout.program, values, rows, workspace), workspace);
        workspace.recycle(rows);
        return result;
    }

    private Value aggregate(Aggregation closing, Value operand, Workspace workspace) {
        return takesEachRowAlone(closing)
                ? Aggregates.ofEachRowAlone(closing.statistic(), (DenseMatrix) operand, workspace)
                : Aggregates.of(closing, operand, workspace);
    }

    private boolean takesEachRowAlone(Aggregation closing) {
        return chain.rows == FusedRegion.Rows.ITERATIONS && closing.axis() == Aggregation.Axis.ALL;
    }

    /** It cannot if the result has another shape, or if an input overlaps the target in part. */
    @Override
    public boolean runInto(Value[] inputs, DenseMatrix target, Workspace workspace) {
        for (int i = 0; i < inputCount; i++) {
            if (inputs[i] instanceof DenseMatrix input
                    && input.array() == target.array()
                    && overlapsInPart(input, target)) {
                return false;
            }
        }
        ChainLayout layout = layoutFor(inputs);
        if (layout == null || aggregation != null) {
            return assign(run(inputs, workspace), target, workspace);
        }
        if (!layout.shape.is(target.rows(), target.cols())) {
            return false;
        }
        Value[] values = withSmallSteps(layout, inputs, workspace);
        Sweep.store(layout.program, values, target, workspace);
        recycle(values, layout, workspace);
        return true;
    }

    private static boolean fits(@Nullable DenseMatrix buffer, Shape shape) {
        return buffer != null && shape.is(buffer.rows(), buffer.cols()) && buffer.array().length == shape.cells();
    }

    private static boolean assign(Value value, DenseMatrix target, Workspace workspace) {
        if (!(value instanceof Matrix result) || !Shape.of(result).is(Shape.of(target))) {
            return false;
        }
        target.assign(0, 0, result);
        workspace.recycle(result);
        return true;
    }

    /** For views of one array. Views of different strides count as overlapping if their extents do. */
    private static boolean overlapsInPart(DenseMatrix a, DenseMatrix b) {
        if (a.cells() == 0 || b.cells() == 0 || end(a) <= b.offset() || end(b) <= a.offset()) {
            return false;
        }
        if (a.offset() == b.offset() && a.stride() == b.stride() && a.rows() == b.rows() && a.cols() == b.cols()) {
            return false;
        }
        if (a.rows() > 1 && b.rows() > 1 && a.stride() != b.stride()) {
            return true;
        }
        int stride = a.rows() > 1 ? a.stride() : b.stride();
        int shift = Math.floorMod(b.offset() - a.offset(), stride);
        return shift < a.cols() || b.cols() > stride - shift;
    }

    private static int end(DenseMatrix view) {
        return view.offset() + (view.rows() - 1) * view.stride() + view.cols();
    }

    private @Nullable ChainLayout layoutFor(Value[] inputs) {
        ChainLayout layout = lastLayout;
        if (cells >= inputCount && (layout == null || !layout.fits(inputs, inputCount))) {
            layout = ChainLayout.of(chain, inputs, layout);
            if (layout != null) {
                lastLayout = layout;
            }
        }
        return layout;
    }

    private Value[] withSmallSteps(ChainLayout layout, Value[] inputs, Workspace workspace) {
        if (layout.beforehand.length == 0) {
            return inputs;
        }
        Value[] values = registersFor(inputs);
        for (int register : layout.beforehand) {
            values[register] = apply(register, values, workspace);
        }
        return values;
    }

    private Value[] registersFor(Value[] inputs) {
        Value[] values = new Value[chain.registers()];
        System.arraycopy(inputs, 0, values, 0, inputCount);
        return values;
    }

    private Value runStepByStep(Value[] inputs, Workspace workspace) {
        Value[] values = registersFor(inputs);
        for (int register = inputCount; register <= cells; register++) {
            values[register] = apply(register, values, workspace);
            if (values[register] instanceof Matrix) {
                dropOperands(register, values, workspace);
            }
        }
        return aggregation == null ? values[cells] : aggregate(aggregation, values[cells], workspace);
    }

    /** Lets go of the intermediate results that this step was the last to read. */
    private void dropOperands(int register, Value[] values, Workspace workspace) {
        for (int operand : chain.operands(register)) {
            if (operand >= inputCount && lastReaders[operand] == register) {
                workspace.recycle(values[operand]);
                values[operand] = BooleanValue.FALSE;
            }
        }
    }

    private static void recycle(Value[] values, ChainLayout layout, Workspace workspace) {
        for (int register : layout.beforehand) {
            workspace.recycle(values[register]);
        }
    }

    private Value apply(int register, Value[] values, Workspace workspace) {
        Operator step = chain.member(register);
        int[] at = chain.operands(register);
        try {
            if (step.operation instanceof UnaryOp op) {
                return Cells.unary(op, values[at[0]], workspace);
            }
            return step.operation instanceof BinaryOp op
                    ? Cells.binary(op, values[at[0]], values[at[1]], workspace)
                    : Cells.select(values[at[0]], values[at[1]], values[at[2]], workspace);
        } catch (ScriptError e) {
            throw step.place(e);
        }
    }
}
