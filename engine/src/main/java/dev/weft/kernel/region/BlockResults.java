package dev.weft.kernel.region;

import static java.util.Objects.requireNonNull;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.graph.RowRole;
import dev.weft.kernel.operator.BinaryOp;
import org.jspecify.annotations.Nullable;

/** Puts the outputs of a region together from those of its blocks. Each chunk of blocks is on one thread at a time. */
final class BlockResults {
    /** By chunk and output. */
    private final @Nullable Value[][] partials;

    private final @Nullable BinaryOp[] combiners;
    private final @Nullable DenseMatrix[] stacks;
    private final int rows;

    /** @param combiners for each output, its {@link RowRole#combiner} */
    BlockResults(@Nullable BinaryOp[] combiners, int rows, int chunks) {
        this.combiners = combiners;
        this.rows = rows;
        this.stacks = new DenseMatrix[combiners.length];
        this.partials = new Value[chunks][combiners.length];
    }

    /** Takes in the value of the block that starts at the row {@code top}, and keeps nothing of it. */
    void add(int chunk, int output, int top, Value value, Workspace workspace) {
        Value partial = partials[chunk][output];
        if (combiners[output] == null) {
            stack(output, ((Matrix) value).cols(), workspace).assign(top, 0, (Matrix) value);
        } else if (partial == null) {
            partials[chunk][output] = value instanceof Matrix matrix ? matrix.copy() : value;
        } else {
            partials[chunk][output] = combine(output, partial, value, workspace);
        }
    }

    /** A chunk's partial result, to which the caller adds in place. It starts with zeros. */
    DenseMatrix sum(int chunk, int output, int height, int width, Workspace workspace) {
        DenseMatrix sum = (DenseMatrix) partials[chunk][output];
        if (sum == null) {
            sum = workspace.takeMatrix(height, width);
            sum.fill(0);
            partials[chunk][output] = sum;
        }
        return sum;
    }

    /** Once all blocks are in. */
    Value total(int output, Workspace workspace) {
        DenseMatrix stack = stacks[output];
        if (stack != null) {
            return stack;
        }
        Value total = requireNonNull(partials[0][output]);
        for (int chunk = 1; chunk < partials.length; chunk++) {
            Value partial = requireNonNull(partials[chunk][output]);
            total = combine(output, total, partial, workspace);
            workspace.recycle(partial);
        }
        return total;
    }

    private synchronized DenseMatrix stack(int output, int cols, Workspace workspace) {
        DenseMatrix stack = stacks[output];
        if (stack == null) {
            stack = workspace.takeMatrix(rows, cols);
            stacks[output] = stack;
        }
        return stack;
    }

    private Value combine(int output, Value total, Value partial, Workspace workspace) {
        Value combined = Cells.binary(requireNonNull(combiners[output]), total, partial, workspace);
        workspace.recycle(total);
        return combined;
    }
}
