package dev.weft.exec.shared;

import dev.weft.data.DoubleValue;
import dev.weft.data.Region;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Patch;
import dev.weft.runtime.Span;
import dev.weft.runtime.Threshold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result that cannot be written in place. An iteration sees the value from before the loop and its own writes, which
 * reach the variable later, as a patch. If the loop is checked as it runs, every access is logged.
 */
public final class Overlay extends WorkerView implements CellView {
    public record Written(@Override int output, Patch patch) implements Part {
        @Override
        public long bytes() {
            return patch.bytes();
        }
    }

    private final WorkerProgress progress;
    private final @Nullable AccessLog log;
    private final @Nullable OwnWrites own;
    /** Set if the body may also assign the variable whole. It sees each access, as a use of that value. */
    final @Nullable Carried whole;

    private Patch patch = new Patch();
    private long compactsAt;

    /** @param isRead whether an iteration may read what it wrote */
    public Overlay(
            CallerVariable original,
            WorkerProgress progress,
            @Nullable AccessLog log,
            boolean isRead,
            @Nullable Carried whole) {
        super(original);
        this.whole = whole;
        this.progress = progress;
        this.log = log;
        this.own = isRead ? new OwnWrites(progress, original.start) : null;
        // A sparse matrix that the body may replace turns dense by the order of its writes, so none may be left out.
        this.compactsAt = original.start instanceof Matrix start && !start.isSparse() ? start.cells() : Long.MAX_VALUE;
    }

    /** For the dependency check. The cells behind an overlay may be stale, but it looks only at a grid's shape. */
    public static @Nullable Value heldOrBehind(SymbolTable table, int slot) {
        return table.shared(slot) instanceof Overlay ? table.peek(slot) : table.held(slot);
    }

    @Override
    public Value shape(Span site) {
        return whole != null ? whole.shape(site) : super.shape(site);
    }

    @Override
    public Value read(Span site) {
        Value start = shape(site);
        return start instanceof Scalar ? start : read(Slices.whole(start), site);
    }

    @Override
    public Value read(Region region, Span site) {
        record(region, false, site);
        return copyOf(region);
    }

    @Override
    public double readCell(int row, int col, Span site) {
        record(new Region(row, col, 1, 1), false, site);
        return cell(row, col);
    }

    @Override
    public boolean write(Region region, Value value, Span site) {
        record(region, true, site);
        put(region, value instanceof Matrix view ? view.copy() : value);
        return true;
    }

    @Override
    public void writeCell(int row, int col, double value, Span site) {
        record(new Region(row, col, 1, 1), true, site);
        putCell(row, col, value);
    }

    void record(Region region, boolean writes, Span site) {
        if (whole != null) {
            whole.noteUse(site);
        }
        if (log != null) {
            log.add(original.output, region, writes, site);
        }
        original.record(region, writes, site);
    }

    Value copyOf(Region region) {
        Value before = original.copyOf(region);
        return own == null ? before : own.applyTo(before, region);
    }

    double cell(int row, int col) {
        Double written = own == null ? null : own.cell(row, col);
        return written != null ? written : original.cell(row, col);
    }

    /** Keeps the value, which nothing may change later. */
    void put(Region region, Value value) {
        if (region.cells() == 1 && (value instanceof DoubleValue || value instanceof Matrix)) {
            putCell(
                    region.row(),
                    region.col(),
                    value instanceof Matrix one ? one.get(0, 0) : ((DoubleValue) value).value());
            return;
        }
        long before = patch.bytes();
        patch.addBlock(region, value);
        progress.bytes += patch.bytes() - before;
        compactIfLarge();
        if (own != null) {
            own.addBlock(region, value);
        }
    }

    private void putCell(int row, int col, double value) {
        patch.addCell(row, col, value);
        progress.bytes += Patch.CELL_BYTES;
        compactIfLarge();
        if (own != null) {
            own.addCell(row, col, value);
        }
    }

    /** One iteration may write the same cells again and again. */
    private void compactIfLarge() {
        if (patch.bytes() > compactsAt
                && Threshold.COMPACTED_WRITES.isReachedBy(patch.bytes())
                && original.start instanceof Matrix start) {
            patch.dropOverwritten(start.cols());
            compactsAt = Math.max(compactsAt, 2 * patch.bytes());
        }
    }

    @Override
    public void drain(List<Part> parts) {
        if (!patch.isEmpty()) {
            parts.add(new Written(original.output, patch));
            patch = patch.successor();
        }
    }

    @Override
    public boolean hasFixedShape() {
        return whole == null && super.hasFixedShape();
    }
}
