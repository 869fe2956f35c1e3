package dev.weft.kernel;

/** Runs a pass over independent items in stretches that fit the cache, on several threads if it is long. */
final class Stretches {
    interface Body {
        void run(int from, int until);
    }

    private static final int CELLS_PER_STRETCH = 1 << 15;

    private Stretches() {}

    /** For a pass that one thread must make in order, with an item or so for each cell. */
    static void inOrder(int from, int until, Workspace workspace, Body body) {
        for (int start = from, end; start < until; start = end) {
            workspace.poll();
            end = start + Math.min(CELLS_PER_STRETCH, until - start);
            body.run(start, end);
        }
    }

    static void forEach(int items, int cellsPerItem, Workspace workspace, Body body) {
        long cells = (long) items * cellsPerItem;
        if (cells <= CELLS_PER_STRETCH) {
            body.run(0, items);
            return;
        }
        int length = Math.max(1, CELLS_PER_STRETCH / cellsPerItem);
        Bands.forEach(items, length, 2 * cells, workspace, (first, count, own) -> {
            for (int left = count; left > 0; left -= length) {
                own.poll();
                int from = first + count - left;
                body.run(from, from + Math.min(length, left));
            }
        });
    }
}
