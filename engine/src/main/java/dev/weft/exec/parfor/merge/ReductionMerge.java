package dev.weft.exec.parfor.merge;

import dev.weft.exec.reduction.Combiner;
import dev.weft.exec.reduction.Partial;
import dev.weft.exec.shared.Accumulator;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.CellReduction;
import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** Combines all workers' contributions to one variable, and then its start value, once. */
public final class ReductionMerge implements OutputMerge {
    private final CallerVariable original;
    private final Span loop;
    private final Workspace workspace;
    private final ReductionTree<Partial> tree;
    private final CellReduction cells;

    /** @param workspace the merger's own */
    public ReductionMerge(CallerVariable original, BinaryOp op, Span loop, Workspace workspace) {
        this.original = original;
        this.loop = loop;
        this.workspace = workspace;
        Combiner combiner = new Combiner(op, workspace);
        this.tree = new ReductionTree<>((earlier, later) -> earlier.then(later, combiner));
        this.cells = new CellReduction(original, op, loop, workspace);
    }

    public boolean isOf(CallerVariable variable) {
        return original.slot == variable.slot;
    }

    @Override
    public @Nullable Failure accept(Part part) {
        Accumulator.Gathered gathered = (Accumulator.Gathered) part;
        for (ReductionTree.Node<Partial> node : gathered.nodes()) {
            tree.add(node);
        }
        gathered.cells().replay(cells);
        return null;
    }

    @Override
    public void finish() {
        Partial total = tree.finish();
        if (total == null) {
            return;
        }
        if (original.outer instanceof Accumulator outer) {
            outer.include(total, loop);
            return;
        }
        if (total.hasText() && total.hasNumbers()) {
            throw new ScriptError(
                    "this parfor has a dependency on `" + original.name
                            + "`: it adds both numbers and strings to a number,"
                            + " so what `+` means depends on earlier iterations",
                    "start `" + original.name + "` as a string");
        }
        original.table.put(original.slot, total.applyTo(original.table.get(original.slot, loop), workspace), true);
    }
}
