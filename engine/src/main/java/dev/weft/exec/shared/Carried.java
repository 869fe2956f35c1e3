package dev.weft.exec.shared;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable that an iteration may read without having assigned it. Such a read gets the value from before the loop,
 * which is right unless an earlier iteration assigned it: the check finds that out.
 */
public final class Carried extends WorkerView {
    /** The log has one cell for the value and one for the shape, so that {@code nrow} minds only a change of shape. */
    public static final Region VALUE_AND_SHAPE = new Region(0, 0, 1, 2);

    private static final Region VALUE = new Region(0, 0, 1, 1);
    private static final Region SHAPE = new Region(0, 1, 1, 1);

    private final int slot;
    private final Span assignment;
    private final @Nullable AccessLog log;
    private @Nullable Value last;

    public Carried(CallerVariable original, int slot, Span assignment, @Nullable AccessLog log) {
        super(original);
        this.slot = slot;
        this.assignment = assignment;
        this.log = log;
    }

    @Override
    public Value shape(Span site) {
        if (log != null) {
            log.add(original.output, SHAPE, false, site);
        }
        return original.outer != null ? original.outer.shape(site) : original.require(site);
    }

    @Override
    public Value read(Span site) {
        noteUse(site);
        return original.outer instanceof Overlay overlay ? overlay.read(site) : original.require(site);
    }

    void noteUse(Span site) {
        if (log != null) {
            log.add(original.output, VALUE, false, site);
        }
    }

    /** Empties the slot, so that the next iteration's reads come here again. */
    public void endIteration(SymbolTable table) {
        Value assigned = table.take(slot);
        if (assigned != null) {
            last = assigned;
            if (log != null) {
                log.add(original.output, original.hasShapeOf(assigned) ? VALUE : VALUE_AND_SHAPE, true, assignment);
            }
        }
    }

    @Override
    public void drain(List<Part> parts) {
        if (last != null) {
            parts.add(new Assigned(original.output, last));
            last = null;
        }
    }

    @Override
    public boolean hasFixedShape() {
        return false;
    }
}
