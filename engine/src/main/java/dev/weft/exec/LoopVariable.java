package dev.weft.exec;

import dev.weft.data.Grid;
import dev.weft.data.Value;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's view of a shared variable. It gathers what the worker's iterations do to it, for a merge to apply. */
abstract class LoopVariable extends SharedVariable {
    /** The value that a worker last gave to the whole variable. */
    record Assigned(@Override int output, Value value) implements Part {
        @Override
        public long bytes() {
            return value instanceof Grid ? value.bytes() : 0;
        }
    }

    final Origin origin;

    LoopVariable(Origin origin) {
        this.origin = origin;
    }

    @Override
    public @Nullable Value peek() {
        return origin.start;
    }

    @Override
    public Value shape(Span site) {
        return origin.require(site);
    }

    /** Adds what the worker's iterations have done to it since the last call. */
    abstract void drain(List<Part> parts);

    @Override
    public boolean hasFixedShape() {
        return origin.outer == null || origin.outer.hasFixedShape();
    }

    /** The view behind an empty slot, if the variable is shared. */
    static @Nullable LoopVariable behind(SymbolTable table, int slot) {
        return table.held(slot) == null ? (LoopVariable) table.shared(slot) : null;
    }
}
