package dev.weft.exec.parfor.merge;

import dev.weft.data.Value;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.WorkerView;
import dev.weft.exec.step.Sources;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import org.jspecify.annotations.Nullable;

/** Leaves a variable with the value from the last iteration that assigned it. */
public final class LastValueMerge implements OutputMerge {

    private final CallerVariable original;
    private final Sources sources;
    private @Nullable Value last;

    /** @param sources the loop's inputs, of which the value may be a view */
    public LastValueMerge(CallerVariable original, Sources sources) {
        this.original = original;
        this.sources = sources;
    }

    @Override
    public @Nullable Failure accept(Part part) {
        last = ((WorkerView.Assigned) part).value();
        return null;
    }

    /** Settles ownership, which must be done for every variable before any is stored and an old buffer reused. */
    public void claim() {
        if (last != null) {
            last = original.table.detachIfNeeded(last, sources);
            original.table.claim(last, sources, -1);
        }
    }

    @Override
    public void finish() {
        if (last != null) {
            original.table.borrow(original.slot, last);
        }
    }
}
