package dev.weft.exec.shared;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.Casts;
import dev.weft.data.BooleanValue;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.reduction.Combiner;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.Slices;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.result.Patch;
import dev.weft.program.Statement;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies listed contributions to the cells of a reduction variable. */
public final class CellReduction implements Patch.Receiver {
    private final CallerVariable original;
    private final BinaryOp op;
    private final Span loop;
    private final Workspace workspace;
    private final Combiner combiner;
    private @Nullable DenseMatrix dense;
    /** Before a frame's column converts it, which an assignment of several terms does only once. */
    private @Nullable Value latestEntry;

    public CellReduction(CallerVariable original, BinaryOp op, Span loop, Workspace workspace) {
        this.original = original;
        this.op = op;
        this.loop = loop;
        this.workspace = workspace;
        this.combiner = new Combiner(op, workspace);
    }

    /** A contribution to an entry of a list or a frame, with all that tells how the script applies it. */
    static Value ofEntry(Statement.Contribute statement, Value term) {
        return ListValue.of(List.of(
                term,
                BooleanValue.of(statement.op() == BinaryOp.SUBTRACT),
                BooleanValue.of(statement.side() == Statement.Contribute.Side.LEFT),
                BooleanValue.of(statement.continues())));
    }

    /** An entry takes part as the scalar that it holds: it can be updated in no other way. */
    private Value updatedEntry(Value old, List<Value> contribution) {
        Value term = contribution.get(0);
        boolean subtracts = ((Scalar) contribution.get(1)).asBoolean();
        boolean leads = ((Scalar) contribution.get(2)).asBoolean();
        boolean continues = ((Scalar) contribution.get(3)).asBoolean();
        Value entry = continues ? requireNonNull(latestEntry) : Casts.toScalar(old);
        latestEntry =
                Cells.binary(subtracts ? BinaryOp.SUBTRACT : op, leads ? term : entry, leads ? entry : term, workspace);
        return latestEntry;
    }

    @Override
    public void cell(int row, int col, double value) {
        if (dense != null) {
            dense.set(row, col, op.apply(dense.get(row, col), value));
        } else {
            block(new Region(row, col, 1, 1), new DoubleValue(value));
        }
    }

    @Override
    public void cells(long[] places, double[] values, int from, int until) {
        if (dense == null || op != BinaryOp.ADD) {
            Patch.Receiver.super.cells(places, values, from, until);
            return;
        }
        double[] sums = dense.array();
        int offset = dense.offset();
        int stride = dense.stride();
        for (int i = from; i < until; i++) {
            sums[offset + Patch.row(places[i]) * stride + Patch.col(places[i])] += values[i];
        }
    }

    @Override
    public void block(Region region, Value value) {
        if (original.outer instanceof Accumulator outer) {
            if (value instanceof DoubleValue number && region.cells() == 1 && original.start instanceof Matrix) {
                outer.listCell(region.row(), region.col(), number.value());
            } else {
                outer.listBlock(region, value, combiner);
            }
        } else if (dense == null || maySliceAsSparse(region) || !combiner.combineInto(dense.slice(region), value)) {
            Value current = requireNonNull(original.table.peek(original.slot));
            Value old = original.overlay() != null ? original.copyOf(region) : Slices.read(current, region);
            old = maySliceAsSparse(region) ? Densification.asSliceOfSparse(old) : old;
            Value updated = value instanceof ListValue contribution
                    ? updatedEntry(old, contribution.entries())
                    : Cells.binary(op, old, value, workspace);
            original.put(region, Slices.conform(current, region, updated), loop);
            dense = original.table.writable(original.slot);
        }
    }

    private boolean maySliceAsSparse(Region region) {
        return original.table.isFilledFromSparse(original.slot)
                && Matrix.prefersSparse(region.rows(), region.cols(), 0);
    }
}
