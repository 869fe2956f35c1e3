package dev.weft.exec;

import dev.weft.kernel.Workspace;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.ReductionTree;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** Combines all workers' contributions to one variable, and then its start value, once. */
final class ReductionMerge implements OutputMerge {
    private final Origin origin;
    private final Span loop;
    private final Workspace workspace;
    private final ReductionTree<Partial> tree;
    private final CellReduction cells;

    /** @param workspace the merger's own */
    ReductionMerge(Origin origin, BinaryOp op, Span loop, Workspace workspace) {
        this.origin = origin;
        this.loop = loop;
        this.workspace = workspace;
        Combiner combiner = new Combiner(op, workspace);
        this.tree = new ReductionTree<>((earlier, later) -> earlier.then(later, combiner));
        this.cells = new CellReduction(origin, op, loop, workspace);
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
        if (origin.outer instanceof Accumulator outer) {
            outer.include(total, loop);
            return;
        }
        if (total.hasText() && total.hasNumbers()) {
            throw new ScriptError(
                    "this parfor has a dependency on `" + origin.name
                            + "`: it adds both numbers and strings to a number,"
                            + " so what `+` means depends on earlier iterations",
                    "start `" + origin.name + "` as a string");
        }
        origin.table.put(origin.slot, total.applyTo(origin.table.get(origin.slot, loop), workspace), true);
    }
}
