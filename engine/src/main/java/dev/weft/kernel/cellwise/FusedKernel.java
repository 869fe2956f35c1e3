package dev.weft.kernel.cellwise;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Grid;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.CellChain;
import dev.weft.kernel.strip.Sweep;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/**
 * Runs a chain with the value, type, errors and bits of its steps applied one by one; only {@link WeightedSums} round
 * otherwise. It belongs to one worker.
 */
public final class FusedKernel {
    private final CellChain chain;
    private final ChainLayout.Repeating repeating;

    /** By register: that of the last step to read it. */
    private final int[] lastReaders;

    private @Nullable ChainLayout lastLayout;

    public FusedKernel(CellChain chain) {
        this(chain, ChainLayout.Repeating.AS_IN_SCRIPTS);
    }

    /** For numbers and dense matrices. Rows and columns are repeated to fit wherever they stand, also in a selection. */
    public static FusedKernel repeatingAnySide(CellChain chain) {
        return new FusedKernel(chain, ChainLayout.Repeating.ANY_SIDE);
    }

    private FusedKernel(CellChain chain, ChainLayout.Repeating repeating) {
        this.chain = chain;
        this.repeating = repeating;
        this.lastReaders = new int[chain.registers()];
        for (int register = chain.inputs(); register < lastReaders.length; register++) {
            for (int operand : chain.stepFor(register).operands()) {
                lastReaders[operand] = register;
            }
        }
    }

    /** The result shares no storage with an input. */
    public Value run(Value[] inputs, Workspace workspace) {
        return runReusing(inputs, null, workspace);
    }

    /** As {@link #run}, but the result takes the place of {@code spent}, an input that nothing else can see, if it fits. */
    public Value runReusing(Value[] inputs, @Nullable DenseMatrix spent, Workspace workspace) {
        ChainLayout layout = layoutFor(inputs);
        if (layout == null) {
            return runStepByStep(inputs, workspace);
        }
        Value[] values = withSmallSteps(layout, inputs, workspace);
        Shape shape = layout.shape;
        Aggregation aggregation = chain.aggregation();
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

    private Value aggregate(Aggregation aggregation, ChainLayout layout, Value[] values, Workspace workspace) {
        boolean fusesOneStep = layout.beforehand.length == chain.steps().size() - 1;
        Value product = fusesOneStep ? WeightedSums.of(chain, values, workspace) : null;
        return product != null ? product : Aggregates.of(aggregation, layout.program, values, layout.shape, workspace);
    }

    /**
     * Writes the result into {@code target}, which may be exactly the cells of an input.
     *
     * @return false, with nothing written, if the result has another shape or an input overlaps the target otherwise
     */
    public boolean runInto(Value[] inputs, DenseMatrix target, Workspace workspace) {
        for (int i = 0; i < chain.inputs(); i++) {
            if (inputs[i] instanceof DenseMatrix input
                    && input.array() == target.array()
                    && overlapsInPart(input, target)) {
                return false;
            }
        }
        ChainLayout layout = layoutFor(inputs);
        if (layout == null || chain.aggregation() != null) {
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
        recycle(result, workspace);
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
        if (layout == null || !layout.fits(inputs, chain.inputs())) {
            layout = ChainLayout.of(chain, inputs, repeating, layout);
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
            values[register] = apply(chain.stepFor(register), values, workspace);
        }
        return values;
    }

    private Value[] registersFor(Value[] inputs) {
        Value[] values = new Value[chain.registers()];
        System.arraycopy(inputs, 0, values, 0, chain.inputs());
        return values;
    }

    private Value runStepByStep(Value[] inputs, Workspace workspace) {
        Value[] values = chain.steps().isEmpty() ? inputs : registersFor(inputs);
        for (int register = chain.inputs(); register < chain.registers(); register++) {
            values[register] = apply(chain.stepFor(register), values, workspace);
            if (values[register] instanceof Matrix) {
                dropOperands(register, values, workspace);
            }
        }
        Value last = values[chain.registers() - 1];
        Aggregation aggregation = chain.aggregation();
        if (aggregation != null) {
            return Aggregates.of(aggregation, last, workspace);
        }
        return chain.steps().isEmpty() && last instanceof Grid grid ? grid.copy() : last;
    }

    /** Lets go of the intermediate results that this step was the last to read. */
    private void dropOperands(int register, Value[] values, Workspace workspace) {
        for (int operand : chain.stepFor(register).operands()) {
            if (operand >= chain.inputs() && lastReaders[operand] == register) {
                recycle(values[operand], workspace);
                values[operand] = BooleanValue.FALSE;
            }
        }
    }

    private static void recycle(Value[] values, ChainLayout layout, Workspace workspace) {
        for (int register : layout.beforehand) {
            recycle(values[register], workspace);
        }
    }

    private static void recycle(Value intermediate, Workspace workspace) {
        if (intermediate instanceof DenseMatrix dense) {
            workspace.recycle(dense);
        }
    }

    private static Value apply(CellChain.Step step, Value[] values, Workspace workspace) {
        try {
            if (step instanceof CellChain.UnaryStep unary) {
                return Cells.unary(unary.op(), values[unary.operand()], workspace);
            }
            if (step instanceof CellChain.BinaryStep binary) {
                return Cells.binary(binary.op(), values[binary.left()], values[binary.right()], workspace);
            }
            CellChain.SelectStep select = (CellChain.SelectStep) step;
            return Cells.select(
                    values[select.condition()], values[select.whenTrue()], values[select.whenFalse()], workspace);
        } catch (ScriptError e) {
            Span span = step.span();
            throw span == null ? e : e.at(span);
        }
    }
}
