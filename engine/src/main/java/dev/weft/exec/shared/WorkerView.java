package dev.weft.exec.shared;

import dev.weft.data.Grid;
import dev.weft.data.Value;
import dev.weft.exec.step.SharedVariable;
import dev.weft.exec.step.SymbolTable;
import dev.weft.loop.result.Part;
import dev.weft.runtime.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's view of a shared variable. It gathers what the worker's iterations do to it, for a merge to apply. */
public abstract class WorkerView extends SharedVariable {
    /** The value that a worker last gave to the whole variable. */
    public record Assigned(@Override int output, Value value) implements Part {
        @Override
        public long bytes() {
            return value instanceof Grid ? value.bytes() : 0;
        }
    }

    final CallerVariable original;

    WorkerView(CallerVariable original) {
        this.original = original;
    }

    @Override
    public @Nullable Value peek() {
        return original.start;
    }

    @Override
    public Value shape(Span site) {
        return original.require(site);
    }

    /** Adds what the worker's iterations have done to it since the last call. */
    public abstract void drain(List<Part> parts);

    @Override
    public boolean hasFixedShape() {
        return original.outer == null || original.outer.hasFixedShape();
    }

    /** The view behind an empty slot, if the variable is shared. */
    public static @Nullable WorkerView behind(SymbolTable table, int slot) {
        return table.held(slot) == null ? (WorkerView) table.shared(slot) : null;
    }
}
