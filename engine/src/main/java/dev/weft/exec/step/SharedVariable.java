package dev.weft.exec.step;

import dev.weft.data.Region;
import dev.weft.data.Value;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** What stands in, in one worker's symbol table, for a variable that other iterations of its {@code parfor} assign too. */
public abstract class SharedVariable {
    /** A value of the variable's type and shape, or null. This is no read. */
    public abstract @Nullable Value peek();

    /** As {@link #peek}, for a script that asks. */
    public abstract Value shape(Span site);

    /** Whether its sizes may be had without asking {@link #shape}, which may have to log that. */
    public abstract boolean hasFixedShape();

    /** A read of the whole variable. */
    public abstract Value read(Span site);

    public Value read(Region region, Span site) {
        return Slices.read(read(site), region);
    }

    /** Returns false if the worker is to write to a copy of its own instead. */
    public boolean write(Region region, Value value, Span site) {
        return false;
    }
}
