package dev.weft.exec;

import dev.weft.data.Value;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import org.jspecify.annotations.Nullable;

/** Leaves a variable with the value from the last iteration that assigned it. */
final class LastValueMerge implements OutputMerge {

    private final Origin origin;
    private final Sources sources;
    private @Nullable Value last;

    /** @param sources the loop's inputs, of which the value may be a view */
    LastValueMerge(Origin origin, Sources sources) {
        this.origin = origin;
        this.sources = sources;
    }

    @Override
    public @Nullable Failure accept(Part part) {
        last = ((LoopVariable.Assigned) part).value();
        return null;
    }

    /** Settles ownership, which must be done for every variable before any is stored and an old buffer reused. */
    void claim() {
        if (last != null) {
            last = origin.table.detachIfNeeded(last, sources);
            origin.table.claim(last, sources, -1);
        }
    }

    @Override
    public void finish() {
        if (last != null) {
            origin.table.borrow(origin.slot, last);
        }
    }
}
