package dev.weft.exec.parfor.merge;

import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.data.matrix.DenseMatrix;
import dev.weft.data.matrix.Matrix;
import dev.weft.data.matrix.Shape;
import dev.weft.exec.shared.CallerVariable;
import dev.weft.exec.shared.Overlay;
import dev.weft.exec.step.Slices;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.MatrixMerge;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Patch;
import dev.weft.program.Target;
import dev.weft.runtime.Span;
import dev.weft.scratch.PatchQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the patches of one result, in iteration order. */
public final class PatchMerge implements OutputMerge, MatrixMerge, Patch.Receiver {
    private final CallerVariable original;
    private final Span loop;
    private final @Nullable PatchQueue deferred;
    private final @Nullable ResultSpill spill;
    private long patches;
    private long patchesQueuedInFile;
    private @Nullable List<Value> entries;
    private @Nullable DenseMatrix dense;

    /**
     * @param deferred where the patches wait for the end of the loop, or null to apply them at once
     * @param spill null if the result is to be in memory
     */
    public PatchMerge(CallerVariable original, Span loop, @Nullable PatchQueue deferred, @Nullable ResultSpill spill) {
        this.original = original;
        this.loop = loop;
        this.deferred = deferred;
        this.spill = spill;
    }

    @Override
    public @Nullable Target target() {
        return original.start instanceof Matrix start ? new Target(original.name, Shape.of(start)) : null;
    }

    @Override
    public Patch patchOf(Part part) {
        return ((Overlay.Written) part).patch();
    }

    @Override
    public Part partOf(Patch patch) {
        return new Overlay.Written(original.output, patch);
    }

    @Override
    public @Nullable Failure accept(Part part) {
        Patch patch = patchOf(part);
        patches++;
        if (deferred != null) {
            patchesQueuedInFile += deferred.add(patch) ? 1 : 0;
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
        if (original.start instanceof ListValue list && original.overlay() == null) {
            // A list is immutable, so it is rebuilt once rather than for each write.
            entries = entries != null ? entries : new ArrayList<>(list.entries());
            Slices.splice(entries, region, (ListValue) value);
        } else if (spill == null || !spill.takes(region, value)) {
            original.put(region, value, loop);
            dense = original.table.writable(original.slot);
        }
    }

    @Override
    public void finish() {
        if (deferred != null) {
            deferred.drain(patch -> patch.replay(this));
        }
        boolean inTiles = spill != null && spill.finish();
        original.run.count(
                inTiles
                        ? "results merged into scratch tiles"
                        : patchesQueuedInFile > 0
                                ? "results merged through a scratch file"
                                : "results merged in memory",
                patches > 0 ? 1 : 0);
        if (entries != null && original.start instanceof ListValue list) {
            original.table.borrow(original.slot, new ListValue(entries, list.names()));
        }
    }
}
