package dev.weft.kernel;

import dev.weft.runtime.Threshold;

/** Runs a pass over independent items in stretches that fit the cache, on several threads if it is long. */
public final class Stretches {
    public interface Body {
        void run(int from, int until);
    }

    private Stretches() {}

    /** For a pass that one thread must make in order, with an item or so for each cell. */
    public static void inOrder(int from, int until, Workspace workspace, Body body) {
        for (int start = from, end; start < until; start = end) {
            workspace.poll();
            end = start + Math.min(Threshold.STRETCHES.size(), until - start);
            body.run(start, end);
        }
    }

    public static void forEach(int items, int cellsPerItem, Workspace workspace, Body body) {
        long cells = (long) items * cellsPerItem;
        if (!Threshold.STRETCHES.isReachedBy(cells)) {
            body.run(0, items);
            return;
        }
        int length = Math.max(1, Threshold.STRETCHES.size() / cellsPerItem);
        Bands.forEach(items, length, 2 * cells, workspace, (first, count, own) -> {
            for (int left = count; left > 0; left -= length) {
                own.poll();
                int from = first + count - left;
                body.run(from, from + Math.min(length, left));
            }
        });
    }
}
