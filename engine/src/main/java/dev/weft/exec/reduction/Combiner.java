package dev.weft.exec.reduction;

import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.cellwise.ChainKernel;
import dev.weft.kernel.graph.Operator;
import dev.weft.kernel.operator.BinaryOp;
import org.jspecify.annotations.Nullable;

/** Applies a reduction's operator to matrices, in place where it can. It belongs to one thread at a time. */
public final class Combiner {
    private final BinaryOp op;
    private final Workspace workspace;
    private @Nullable ChainKernel kernel;

    public Combiner(BinaryOp op, Workspace workspace) {
        this.op = op;
        this.workspace = workspace;
    }

    /** Returns {@code sum}, changed, or what replaces it. For a product, all three are a {@link ReducedProduct}'s values. */
    public Value combine(Value sum, Value term) {
        if (op == BinaryOp.MULTIPLY) {
            ReducedProduct product = ReducedProduct.of(sum).times(ReducedProduct.of(term), workspace);
            recycle(sum);
            return product.asValue();
        }
        if (sum instanceof DenseMatrix dense && combineInto(dense, term)) {
            return sum;
        }
        return inEitherOrder(op, sum, term, workspace);
    }

    /** Only the right side of an operator is repeated, so the smaller goes there. Every reduction commutes. */
    static Value inEitherOrder(BinaryOp op, Value sum, Value term, Workspace workspace) {
        boolean swaps = sum instanceof Matrix small
                && term instanceof Matrix large
                && (small.rows() == large.rows() ? small.cols() < large.cols() : small.rows() < large.rows());
        return Cells.binary(op, swaps ? term : sum, swaps ? sum : term, workspace);
    }

    /** Returns whether the term fitted the target. */
    public boolean combineInto(DenseMatrix target, Value term) {
        if (term instanceof Matrix matrix && (matrix.rows() > target.rows() || matrix.cols() > target.cols())) {
            return false;
        }
        if (kernel == null) {
            kernel = ChainKernel.of(Operator.of(op, Operator.input(), Operator.input()));
        }
        return kernel.runInto(new Value[] {target, term}, target, workspace);
    }

    public void recycle(Value value) {
        workspace.recycle(value);
    }
}
