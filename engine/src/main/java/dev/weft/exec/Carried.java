package dev.weft.exec;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.loop.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable that an iteration may read without having assigned it. Such a read gets the value from before the loop,
 * which is right unless an earlier iteration assigned it: the check finds that out.
 */
final class Carried extends LoopVariable {
    private static final Region WHOLE = new Region(0, 0, 1, 1);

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
    Value shape(Span site) {
        if (log != null) {
            log.add(WHOLE, false, site);
        }
        return origin.require(site);
    }

    @Override
    Value read(Span site) {
        return shape(site);
    }

    /** Empties the slot, so that the next iteration's reads come here again. */
    void endIteration(SymbolTable table) {
        Value assigned = table.take(slot);
        if (assigned != null) {
            last = assigned;
            if (log != null) {
                log.add(WHOLE, true, assignment);
            }
        }
    }

    @Override
    void drain(List<Part> parts) {
        if (last != null) {
            parts.add(new LastValueMerge.Assigned(origin.output, last));
            last = null;
        }
    }
}
