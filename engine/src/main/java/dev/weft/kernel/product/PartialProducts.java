package dev.weft.kernel.product;

import dev.weft.kernel.Bands;
import dev.weft.kernel.Strided;
import dev.weft.kernel.Workspace;
import dev.weft.runtime.Threshold;

/**
 * Shares out a deep product with a small result: parts of the inner dimension are multiplied separately and added in
 * order. The cuts decide the rounding, so they follow the operands alone.
 */
public final class PartialProducts {
    /** Adds the product over a range of the inner dimension to {@code sum}. */
    interface Body {
        void add(int first, int count, Strided sum, Workspace workspace);
    }

    private static final int MOST_PARTS = 64;

    /** Keeps clearing and adding a part's result to a few percent of the work on it. */
    private static final int LEAST_WORK_PER_CELL = 64;

    /** A larger result has enough rows to share. */
    private static final int MOST_RESULT_CELLS = 1 << 18;

    private static final int MOST_PENDING_CELLS = 1 << 20;

    private PartialProducts() {}

    /** How many parts to cut a product into, whose work is counted as for {@link Bands}. */
    static int count(int depth, long work, long resultCells) {
        if (!Threshold.PARTIAL_PRODUCTS.isReachedBy(work / 2) || resultCells > MOST_RESULT_CELLS) {
            return 1;
        }
        long parts = work / Math.max(Threshold.PARTIAL_PRODUCTS.size(), LEAST_WORK_PER_CELL * resultCells);
        return Integer.highestOneBit((int) Math.max(1, Math.min(Math.min(MOST_PARTS, depth), parts)));
    }

    /** Adds all parts to {@code sum}, which is contiguous. */
    static void add(int depth, int parts, Strided sum, Workspace workspace, Body body) {
        int cells = sum.rows() * sum.cols();
        int mostAtOnce = Math.max(workspace.budget().size(), Integer.highestOneBit(MOST_PENDING_CELLS / cells));
        int done = 0;
        while (done < parts) {
            int firstPart = done;
            int atOnce = workspace.budget().hasRoom() ? Math.min(mostAtOnce, parts - done) : 1;
            double[] pending = workspace.take(atOnce * cells);
            workspace.forEachChunk(atOnce, (slot, own) -> {
                // Summing in the shared array would have neighbours fight over cache lines.
                Strided partial = Strided.over(sum.rows(), sum.cols(), atOnce == 1 ? pending : own.take(cells));
                partial.clear();
                int first = Bands.cut(depth, parts, firstPart + slot);
                body.add(first, Bands.cut(depth, parts, firstPart + slot + 1) - first, partial, own);
                if (atOnce > 1) {
                    System.arraycopy(partial.array(), 0, pending, slot * cells, cells);
                    own.recycle(partial.array());
                }
            });
            for (int slot = 0; slot < atOnce; slot++) {
                addCells(cells, pending, slot * cells, sum.array(), sum.offset());
            }
            workspace.recycle(pending);
            done += atOnce;
        }
    }

    public static void addCells(int count, double[] from, int fromAt, double[] to, int toAt) {
        for (int i = 0; i < count; i++) {
            to[toAt + i] += from[fromAt + i];
        }
    }
}
