package dev.weft.kernel.strip;

import dev.weft.kernel.math.VectorSupport;
import dev.weft.runtime.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * Picks plain or vector lane loops for one thread. The Vector API takes some 50 ms to start and crawls until it is
 * compiled, so a loop stays plain until it has run long enough to suggest that much more is to come.
 */
public final class LoopChooser {
    /** A lane loop, with the work of its plain form on a cell. The threshold is 5 to 10 ms of it, or 40 for loops on longs. */
    public enum Loop {
        COMPARE(100),
        SELECT(100),
        SCALE(4),
        SPLIT(8),
        SPREAD(25),
        SUM_LANES(25),
        EXTREMES(75),
        DEVIATIONS(50);

        private final int workPerCell;

        Loop(int workPerCell) {
            this.workPerCell = workPerCell;
        }
    }

    /** Fewer cells than this gain nothing from vectors. */
    private static final int LEAST_CELLS = 64;

    private final LaneLoops plain = new LaneLoops();
    private final long[] work = new long[Loop.values().length];
    private @Nullable LaneLoops fastest;

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box the counts.
    public LaneLoops choose(Loop loop, int cells) {
        if (cells < LEAST_CELLS) {
            return plain;
        }
        work[loop.ordinal()] += (long) cells * loop.workPerCell;
        if (!Threshold.VECTOR_LOOPS.isReachedBy(work[loop.ordinal()])) {
            return plain;
        }
        if (fastest == null) {
            fastest = VectorSupport.isAvailable() ? new VectorLaneLoops() : plain;
        }
        return fastest;
    }
}
