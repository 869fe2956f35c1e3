package dev.weft.kernel;

/** Cuts a pass over many items into stretches whose edges depend on the sizes alone. */
final class Stretches {
    interface Body {
        void run(int from, int until);
    }

    /** Long enough to repay a hand-off, short enough that the JIT sees many calls early. */
    private static final int CELLS_PER_STRETCH = 1 << 15;

    private static final int LEAST_SHARED_STRETCHES = 4;

    private Stretches() {}

    static void forEach(int items, long cellsPerItem, Workspace workspace, Body body) {
        int length = (int) Math.max(1, CELLS_PER_STRETCH / Math.max(1, cellsPerItem));
        int count = (int) ((items + (long) length - 1) / length);
        if (count < LEAST_SHARED_STRETCHES) {
            for (int from = 0; from < items; from += length) {
                body.run(from, Math.min(items, from + length));
            }
            return;
        }
        workspace.forEachChunk(count, (stretch, helper) -> {
            int from = stretch * length;
            body.run(from, from + Math.min(length, items - from));
        });
    }
}
