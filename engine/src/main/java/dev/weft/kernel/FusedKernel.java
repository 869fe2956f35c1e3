package dev.weft.kernel;

import dev.weft.data.DenseMatrix;
import dev.weft.data.Grid;
import dev.weft.data.Matrix;
import dev.weft.data.Value;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.Arrays;

/** Runs a chain with the value, type, errors and bits of its steps applied one by one. It belongs to one worker. */
public final class FusedKernel {
    private final CellChain chain;

    public FusedKernel(CellChain chain) {
        this.chain = chain;
    }

    /** The result shares no storage with an input. */
    public Value run(Value[] inputs, Workspace workspace) {
        Value[] registers = Arrays.copyOf(inputs, chain.inputs() + chain.steps().size());
        int next = chain.inputs();
        for (CellChain.Step step : chain.steps()) {
            try {
                registers[next++] = apply(step, registers, workspace);
            } catch (ScriptError e) {
                Span span = step.span();
                throw span == null ? e : e.at(span);
            }
        }
        Value last = registers[next - 1];
        Aggregation aggregation = chain.aggregation();
        if (aggregation != null) {
            return Aggregates.of(aggregation, last, workspace);
        }
        return chain.steps().isEmpty() && last instanceof Grid grid ? grid.copy() : last;
    }

    /**
     * Writes the result into {@code target}, which may be exactly the cells of an input.
     *
     * @return false, with nothing written, if the result has another shape or an input overlaps the target otherwise
     */
    public boolean runInto(Value[] inputs, DenseMatrix target, Workspace workspace) {
        if (run(inputs, workspace) instanceof Matrix result && Shape.of(result).is(Shape.of(target))) {
            target.assign(0, 0, result);
            return true;
        }
        return false;
    }

    private static Value apply(CellChain.Step step, Value[] registers, Workspace workspace) {
        if (step instanceof CellChain.UnaryStep unary) {
            return Cells.unary(unary.op(), registers[unary.operand()], workspace);
        }
        if (step instanceof CellChain.BinaryStep binary) {
            return Cells.binary(binary.op(), registers[binary.left()], registers[binary.right()], workspace);
        }
        CellChain.SelectStep select = (CellChain.SelectStep) step;
        return Cells.select(
                registers[select.condition()], registers[select.whenTrue()], registers[select.whenFalse()], workspace);
    }
}
