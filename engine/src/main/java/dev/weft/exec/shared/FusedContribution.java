package dev.weft.exec.shared;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.FusedKernel;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.CellChain;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.List;

/** Contributes a cell-wise chain to a whole variable. Where it can, it adds the cells as it computes them, with the same bits. */
public final class FusedContribution {
    private final Statement.Contribute statement;
    private final FusedKernel alone;
    private final FusedKernel adding;

    /** @param chain one without an aggregate */
    public FusedContribution(Statement.Contribute statement, CellChain chain) {
        this.statement = statement;
        this.alone = new FusedKernel(chain);
        this.adding = new FusedKernel(addedToFirstInput(chain, statement.op()));
    }

    private static CellChain addedToFirstInput(CellChain chain, BinaryOp op) {
        List<CellChain.Step> steps = new ArrayList<>();
        for (CellChain.Step step : chain.steps()) {
            int[] from = step.operands();
            if (step instanceof CellChain.UnaryStep unary) {
                steps.add(new CellChain.UnaryStep(unary.op(), from[0] + 1, step.span()));
            } else if (step instanceof CellChain.BinaryStep binary) {
                steps.add(new CellChain.BinaryStep(binary.op(), from[0] + 1, from[1] + 1, step.span()));
            } else {
                steps.add(new CellChain.SelectStep(from[0] + 1, from[1] + 1, from[2] + 1, step.span()));
            }
        }
        steps.add(new CellChain.BinaryStep(op, 0, chain.inputs() + steps.size(), null));
        return new CellChain(chain.inputs() + 1, steps, null);
    }

    public void add(Value[] inputs, Accumulator accumulator, Workspace workspace) {
        DenseMatrix sum = accumulator.partialMatrix();
        if (sum != null && areDenseWithin(inputs, sum)) {
            Value[] all = new Value[inputs.length + 1];
            all[0] = sum;
            System.arraycopy(inputs, 0, all, 1, inputs.length);
            if (adding.runInto(all, sum, workspace)) {
                return;
            }
        }
        accumulator.add(statement, alone.run(inputs, workspace), true);
    }

    private static boolean areDenseWithin(Value[] inputs, DenseMatrix sum) {
        boolean spans = false;
        for (Value input : inputs) {
            if (input instanceof DenseMatrix dense && dense.rows() <= sum.rows() && dense.cols() <= sum.cols()) {
                spans |= dense.cells() == sum.cells();
            } else if (!input.type().isNumeric()) {
                return false;
            }
        }
        return spans;
    }
}
