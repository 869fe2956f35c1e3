package dev.weft.runtime;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Fails a job before it exhausts a heap that it shares with others. An {@code OutOfMemoryError} would strike whoever
 * allocates next, and many services exit on the first one.
 */
public final class MemoryGuard {
    private static final double COLLECT_ABOVE = 0.85;
    private static final double REFUSE_ABOVE = 0.8;
    /** A job that has allocated less than this share of the heap is not what filled it. */
    private static final int HARMLESS_SHARE = 32;

    /** Asking for the size of the heap is too slow for small values. */
    private static final long LEAST_HEAP_BYTES = 1 << 24;

    private final long budgetBytes;
    private final AtomicLong allocated = new AtomicLong();

    public MemoryGuard(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    /** Called before a value is allocated. Outside a guarded job it refuses only what the whole heap cannot hold. */
    public static void charge(long bytes) {
        if (bytes > LEAST_HEAP_BYTES && bytes > Runtime.getRuntime().maxMemory()) {
            throw new ScriptError(
                    "out of memory: a value of " + megabytes(bytes) + " does not fit in the heap of "
                            + megabytes(Runtime.getRuntime().maxMemory()),
                    "work on it in blocks, or raise the heap, as in WEFT_JAVA_OPTS=-Xmx" + (2 * (bytes >> 30) + 2)
                            + "g for the weft command");
        }
        if (Thread.currentThread() instanceof ComputeThread thread) {
            thread.charge(bytes);
        }
    }

    /** @param sinceLastCheck what the thread has allocated, these bytes included */
    void admit(long bytes, long sinceLastCheck) {
        if (bytes > budgetBytes) {
            throw new ScriptError(
                    "a value of " + megabytes(bytes) + " is past the memory budget of " + megabytes(budgetBytes),
                    "work on it in blocks, or raise the engine's memory budget");
        }
        long heap = Runtime.getRuntime().maxMemory();
        if (allocated.addAndGet(sinceLastCheck) > heap / HARMLESS_SHARE && used() + bytes > COLLECT_ABOVE * heap) {
            // Only a collection tells garbage from data, and with the heap this full one is due anyway.
            System.gc();
            if (used() + bytes > REFUSE_ABOVE * heap) {
                throw new ScriptError(
                        "the heap of " + megabytes(heap) + " has too little room left for this job",
                        "keep fewer or smaller values at a time, or raise the heap with -Xmx");
            }
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static String megabytes(long bytes) {
        return (bytes >> 20) + " MB";
    }
}
