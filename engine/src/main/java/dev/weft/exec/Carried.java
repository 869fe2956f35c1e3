package dev.weft.exec;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable that an iteration may read without having assigned it. Such a read gets the value from before the loop,
 * which is right unless an earlier iteration assigned it: the check finds that out.
 */
final class Carried extends LoopVariable {
    /** The log has one cell for the value and one for the shape, so that {@code nrow} minds only a change of shape. */
    static final Region VALUE_AND_SHAPE = new Region(0, 0, 1, 2);

    private static final Region VALUE = new Region(0, 0, 1, 1);
    private static final Region SHAPE = new Region(0, 1, 1, 1);

    private final int slot;
    private final Span assignment;
    private final @Nullable AccessLog log;
    private @Nullable Value last;

    Carried(Origin origin, int slot, Span assignment, @Nullable AccessLog log) {
        super(origin);
        this.slot = slot;
        this.assignment = assignment;
        this.log = log;
    }

    @Override
    public Value shape(Span site) {
        if (log != null) {
            log.add(origin.output, SHAPE, false, site);
        }
        return origin.outer != null ? origin.outer.shape(site) : origin.require(site);
    }

    @Override
    public Value read(Span site) {
        noteUse(site);
        return origin.outer instanceof Overlay overlay ? overlay.read(site) : origin.require(site);
    }

    void noteUse(Span site) {
        if (log != null) {
            log.add(origin.output, VALUE, false, site);
        }
    }

    /** Empties the slot, so that the next iteration's reads come here again. */
    void endIteration(SymbolTable table) {
        Value assigned = table.take(slot);
        if (assigned != null) {
            last = assigned;
            if (log != null) {
                log.add(origin.output, origin.hasShapeOf(assigned) ? VALUE : VALUE_AND_SHAPE, true, assignment);
            }
        }
    }

    @Override
    void drain(List<Part> parts) {
        if (last != null) {
            parts.add(new Assigned(origin.output, last));
            last = null;
        }
    }

    @Override
    public boolean hasFixedShape() {
        return false;
    }
}
