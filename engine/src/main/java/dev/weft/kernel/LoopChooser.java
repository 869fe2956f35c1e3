package dev.weft.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Picks plain or vector lane loops for one thread. The Vector API takes some 50 ms to start and crawls until it is
 * compiled, so a loop stays plain until it has run long enough to suggest that much more is to come.
 */
final class LoopChooser {
    /** A lane loop, with the number of cells that its plain form gets through in 5 to 10 ms, or 40 for those on longs. */
    enum Loop {
        COMPARE(6_000_000),
        SELECT(6_000_000),
        SCALE(150_000_000),
        SPLIT(75_000_000),
        SPREAD(24_000_000),
        SUM_LANES(24_000_000),
        EXTREMES(8_000_000),
        DEVIATIONS(12_000_000);

        private final int plainCells;

        Loop(int plainCells) {
            this.plainCells = plainCells;
        }
    }

    /** Fewer cells than this gain nothing from vectors. */
    private static final int LEAST_CELLS = 64;

    private final LaneLoops plain = new LaneLoops();
    private final long[] cellsSeen = new long[Loop.values().length];
    private @Nullable LaneLoops fastest;

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box the counts.
    LaneLoops choose(Loop loop, int cells) {
        if (cells < LEAST_CELLS) {
            return plain;
        }
        cellsSeen[loop.ordinal()] += cells;
        if (cellsSeen[loop.ordinal()] < loop.plainCells) {
            return plain;
        }
        if (fastest == null) {
            fastest = VectorSupport.isAvailable() ? new VectorLaneLoops() : plain;
        }
        return fastest;
    }
}
