package dev.weft.exec;

import dev.weft.data.DenseMatrix;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.loop.Failure;
import dev.weft.loop.Part;
import dev.weft.loop.Patch;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the patches of one result, in iteration order. */
final class PatchMerge implements OutputMerge, Patch.Receiver {
    private final Origin origin;
    private final Span loop;
    private final @Nullable List<Patch> deferred;
    private @Nullable List<Value> entries;
    private @Nullable DenseMatrix dense;

    /** @param defers whether running iterations still need the value from before the loop */
    PatchMerge(Origin origin, Span loop, boolean defers) {
        this.origin = origin;
        this.loop = loop;
        this.deferred = defers ? new ArrayList<>() : null;
    }

    @Override
    public @Nullable Failure accept(Part part) {
        Patch patch = ((Overlay.Written) part).patch();
        if (deferred != null) {
            deferred.add(patch);
        } else {
            patch.replay(this);
        }
        return null;
    }

    @Override
    public void cell(int row, int col, double value) {
        if (dense != null) {
            dense.set(row, col, value);
        } else {
            block(new Region(row, col, 1, 1), new DoubleValue(value));
        }
    }

    @Override
    public void block(Region region, Value value) {
        if (origin.start instanceof ListValue list && origin.overlay() == null) {
            // A list is immutable, so it is rebuilt once rather than for each write.
            entries = entries != null ? entries : new ArrayList<>(list.entries());
            Slices.splice(entries, region, (ListValue) value);
        } else {
            origin.put(region, value, loop);
            dense = origin.table.writable(origin.slot);
        }
    }

    @Override
    public void finish() {
        for (Patch patch : deferred == null ? List.<Patch>of() : deferred) {
            patch.replay(this);
        }
        if (entries != null && origin.start instanceof ListValue list) {
            origin.table.borrow(origin.slot, new ListValue(entries, list.names()));
        }
    }
}
