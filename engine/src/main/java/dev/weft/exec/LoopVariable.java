package dev.weft.exec;

import dev.weft.data.Value;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands in, in one worker's symbol table, for a variable that other iterations of its {@code parfor} assign too. */
abstract class LoopVariable {
    final Origin origin;

    LoopVariable(Origin origin) {
        this.origin = origin;
    }

    /** A value of the variable's type and shape, or null. This is no read. */
    @Nullable
    Value peek() {
        return origin.start;
    }

    /** As {@link #peek}, for a script that asks. */
    Value shape(Span site) {
        return origin.require(site);
    }

    /** A read of the whole variable. */
    abstract Value read(Span site);

    /** Adds what the worker's iterations have done to it since the last call. */
    abstract void drain(List<Part> parts);

    /** Whether its sizes may be had without asking {@link #shape}, which may have to log that. */
    boolean hasFixedShape() {
        return origin.outer == null || origin.outer.hasFixedShape();
    }
}
