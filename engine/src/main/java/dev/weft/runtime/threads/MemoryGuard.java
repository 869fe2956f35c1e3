package dev.weft.runtime.threads;

import dev.weft.runtime.Figures;
import dev.weft.runtime.ScriptError;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Fails a job before it exhausts a heap that it shares with others. An {@code OutOfMemoryError} would strike whoever
 * allocates next, and many services exit on the first one.
 *
 * <p>A job that holds much of the heap is refused first. The others are refused only if the heap goes on filling.
 */
public final class MemoryGuard {
    /** The variables of a call, and of those that led to it. */
    public interface Holder {
        /** Whether they hold this much, apart from what is in the set, to which it adds what it counts. */
        boolean holds(long bytes, Set<Object> counted);
    }

    private static final double HOLDERS_REFUSED_ABOVE = 0.76;
    private static final double ALL_REFUSED_ABOVE = 0.86;

    /** Keeps a heap that is nearly as full as it may be from being collected again and again. */
    private static final double GARBAGE_ALLOWED = 0.05;

    /** A large array needs its room in one piece, and within one generation. */
    private static final double ROOM_PER_BYTE = 1.5;

    private static final int HOLDERS_SHARE = 8;
    /** A job that has allocated less than this share of the heap is not what filled it. */
    private static final int HARMLESS_SHARE = 32;

    /** Asking for the size of the heap is too slow for small values. */
    private static final long LEAST_HEAP_BYTES = 1 << 24;

    private final long budgetBytes;
    private final AtomicLong allocated = new AtomicLong();
    private volatile Collection<?> hostsValues = List.of();

    public MemoryGuard(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    /** Called before a value is allocated. Outside a guarded job it refuses only what the whole heap cannot hold. */
    public static void charge(long bytes) {
        requireHeapFor(bytes);
        if (Thread.currentThread() instanceof ComputeThread thread) {
            thread.charge(bytes);
        }
    }

    /** Refuses what the whole heap cannot hold. */
    public static void requireHeapFor(long bytes) {
        if (bytes > LEAST_HEAP_BYTES && bytes > Runtime.getRuntime().maxMemory()) {
            throw new ScriptError(
                            "out of memory: a value of " + Figures.megabytes(bytes)
                                    + " does not fit in the heap of "
                                    + Figures.megabytes(Runtime.getRuntime().maxMemory()),
                            "work on it in blocks, or raise the heap, as in WEFT_JAVA_OPTS=-Xmx"
                                    + (2 * (bytes >> 30) + 2) + "g for the weft command")
                    .ofKind(ScriptError.Kind.OUT_OF_MEMORY);
        }
    }

    /** For an allocation that has failed all the same. */
    public static ScriptError explain(OutOfMemoryError error) {
        long heap = Runtime.getRuntime().maxMemory();
        return new ScriptError(
                        "out of memory, with a heap of " + Figures.megabytes(heap),
                        "raise the heap, as in WEFT_JAVA_OPTS=-Xmx" + ((heap >> 29) + 1)
                                + "g for the weft command, or use fewer threads",
                        error)
                .ofKind(ScriptError.Kind.OUT_OF_MEMORY);
    }

    /** Has the calling thread's job answer for what this holds. Returns the holder that it replaces. */
    public static @Nullable Holder swapHolder(@Nullable Holder next) {
        if (!(Thread.currentThread() instanceof ComputeThread thread)) {
            return null;
        }
        Holder last = thread.holder;
        thread.holder = next;
        return last;
    }

    /** The calling thread's job does not answer for these values, which the host has made. */
    public static void exempt(Collection<?> values) {
        Share share = Thread.currentThread() instanceof ComputeThread thread ? thread.share : null;
        if (share != null && share.memory != null) {
            share.memory.hostsValues = values;
        }
    }

    /** @param sinceLastCheck what the thread has allocated, these bytes included */
    void admit(long bytes, long sinceLastCheck, @Nullable Holder holder) {
        if (bytes > budgetBytes) {
            throw new ScriptError(
                    "a value of " + Figures.megabytes(bytes) + " is past the memory budget of "
                            + Figures.megabytes(budgetBytes),
                    "work on it in blocks, or raise the engine's memory budget");
        }
        long heap = Runtime.getRuntime().maxMemory();
        if (allocated.addAndGet(sinceLastCheck) <= heap / HARMLESS_SHARE
                || used() + 2 * bytes <= (HOLDERS_REFUSED_ABOVE + GARBAGE_ALLOWED) * heap) {
            return;
        }
        boolean holdsMuch = holds(holder, heap / HOLDERS_SHARE - bytes);
        double limit = holdsMuch ? HOLDERS_REFUSED_ABOVE : ALL_REFUSED_ABOVE;
        if (used() + (holdsMuch ? 2 * bytes : bytes) > (limit + GARBAGE_ALLOWED) * heap) {
            // Only a collection tells garbage from data, and with the heap this full one is due anyway.
            System.gc();
            if (used() + ROOM_PER_BYTE * bytes > limit * heap) {
                throw new ScriptError(
                        "the heap of " + Figures.megabytes(heap) + " has too little room left for this job",
                        "keep fewer or smaller values at a time, or raise the heap with -Xmx");
            }
        }
    }

    private boolean holds(@Nullable Holder holder, long bytes) {
        Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        counted.addAll(hostsValues);
        return bytes <= 0 || (holder != null && holder.holds(bytes, counted));
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
