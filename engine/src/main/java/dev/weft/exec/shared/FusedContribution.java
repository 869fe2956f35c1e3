package dev.weft.exec.shared;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.Operator;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Contributes a cell-wise chain to a whole variable. Where it can, it adds the cells as it computes them, with the same bits. */
public final class FusedContribution {
    private final Statement.Contribute statement;
    private final ChainKernel alone;
    private final ChainKernel adding;

    /** @param chain one without an aggregate */
    public FusedContribution(Statement.Contribute statement, FusedRegion chain) {
        List<Operator> members = new ArrayList<>(chain.members);
        members.add(Operator.of(statement.op(), Operator.input(), chain.last()));
        this.statement = statement;
        this.alone = new ChainKernel(chain);
        this.adding = new ChainKernel(FusedRegion.of(members, chain.rows));
    }

    public void add(Value[] inputs, Accumulator accumulator, Workspace workspace) {
        DenseMatrix sum = accumulator.partialMatrix();
        if (sum != null && areDenseWithin(inputs, sum)) {
            Value[] all = Arrays.copyOf(inputs, inputs.length + 1);
            all[inputs.length] = sum;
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
