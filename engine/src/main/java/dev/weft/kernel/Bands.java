package dev.weft.kernel;

import dev.weft.runtime.Threshold;

/**
 * Shares out rows or columns whose results do not depend on one another. The cuts change no bit, so they may follow
 * the thread count.
 */
public final class Bands {
    /** The work on one band, with the workspace of the thread that does it. */
    public interface Body {
        void run(int first, int count, Workspace workspace);
    }

    private static final int BANDS_PER_THREAD = 4;

    private Bands() {}

    /** Whether to share this much work, counted in cells read or written. */
    public static boolean repay(long work, Workspace workspace) {
        return Threshold.SHARED_WORK.isReachedBy(work / 2) && workspace.budget().hasRoom();
    }

    /** Covers {@code length} positions with bands that start at multiples of {@code unit}. */
    public static void forEach(int length, int unit, long work, Workspace workspace, Body body) {
        forEach(length, unit, work, workspace, /* apart= */ false, body);
    }

    /** The same for columns that are written. Neighbours would fight over a cache line in each row, so they do not run together. */
    public static void forEachOfColumns(int length, int unit, long work, Workspace workspace, Body body) {
        forEach(length, unit, work, workspace, /* apart= */ true, body);
    }

    private static void forEach(int length, int unit, long work, Workspace workspace, boolean apart, Body body) {
        if (!repay(work, workspace)) {
            body.run(0, length, workspace);
            return;
        }
        int units = (length - 1) / unit + 1;
        int bands = (int) Math.min(
                Math.min(units, work / Threshold.SHARED_WORK.size()),
                (long) BANDS_PER_THREAD * workspace.budget().size());
        workspace.forEachChunk(bands, (chunk, own) -> {
            int evenThenOdd = 2 * chunk < bands ? 2 * chunk : 2 * (chunk - (bands + 1) / 2) + 1;
            int band = apart ? evenThenOdd : chunk;
            int first = cut(units, bands, band) * unit;
            int end = band == bands - 1 ? length : cut(units, bands, band + 1) * unit;
            body.run(first, end - first, own);
        });
    }

    /** Where a piece starts when {@code length} is cut into nearly equal pieces. */
    public static int cut(int length, int pieces, int piece) {
        return (int) ((long) length * piece / pieces);
    }
}
