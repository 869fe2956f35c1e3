package dev.weft.exec.invariant;

import dev.weft.exec.step.Invariants;
import dev.weft.exec.step.SymbolTable;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

/** Finds one thing that the running loop keeps, and remembers where. */
public final class LoopMemo<T> {
    private final int depth;
    private final String key;
    private final Class<T> kind;
    private final Supplier<T> maker;
    private WeakReference<Invariants.OfLoop> loop = new WeakReference<>(null);
    private WeakReference<T> entry = new WeakReference<>(null);

    public LoopMemo(int depth, String key, Class<T> kind, Supplier<T> maker) {
        this.depth = depth;
        this.key = kind.getName() + " " + key;
        this.kind = kind;
        this.maker = maker;
    }

    public static LoopMemo<Invariants.Entry> ofValue(int depth, String key) {
        return new LoopMemo<>(depth, key, Invariants.Entry.class, Invariants.Entry::new);
    }

    /** For the copy of a matrix that is laid out by columns. */
    public static LoopMemo<Invariants.Entry> ofColumns(int depth, String matrix) {
        return ofValue(depth, "columns of " + matrix);
    }

    Invariants.OfLoop loop(SymbolTable table) {
        return table.invariants.ofLoop(depth);
    }

    /** The references are weak so that a value does not outlast its loop. */
    public T entry(SymbolTable table) {
        Invariants.OfLoop running = loop(table);
        T known = loop.refersTo(running) ? entry.get() : null;
        if (known == null) {
            known = running.entry(key, kind, maker);
            loop = new WeakReference<>(running);
            entry = new WeakReference<>(known);
        }
        return known;
    }
}
