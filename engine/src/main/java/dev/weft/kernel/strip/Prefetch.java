package dev.weft.kernel.strip;

/**
 * Reads cells ahead of their use, as Java has no instruction for that. The processor fetches one long run from memory
 * twice as fast as several short ones in turn.
 */
public final class Prefetch {

    /** Long enough for the processor to get going, and short enough for several to stay in the second cache. */
    public static final int RUN_CELLS = 1 << 13;

    private static final int CELLS_PER_LINE = 8;

    private Prefetch() {}

    /** Touches a run from {@code at} on, as far as the array goes. */
    public static void run(double[] cells, int at, Strips strips) {
        long bits = 0;
        for (int i = at, end = at + Math.min(RUN_CELLS, cells.length - CELLS_PER_LINE - at);
                i < end;
                i += CELLS_PER_LINE) {
            bits += Double.doubleToRawLongBits(cells[i]);
        }
        strips.prefetched = bits;
    }
}
