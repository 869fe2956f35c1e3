package dev.weft.kernel.strip;

import dev.weft.data.Value;
import dev.weft.kernel.math.VectorSupport;
import dev.weft.runtime.Threshold;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Picks between a program's steps and its generated loops, which give the same bits. Those crawl until C2 has compiled
 * them, and no JVM says when that is, or whether it kept the vectors in registers. So a hot program races both on one
 * of its strips, ever more rarely, and the winner serves until the next race. One thread does that; none waits for it.
 *
 * <p>Work is counted in cells times steps, of which a core does some five a nanosecond. A stencil of ten steps takes half
 * the time as one loop, and a chain of three a fifth less.
 */
final class ProgramChooser {
    /**
     * A thread credits so much work at a time to whichever program it is running, so threads rarely write here. It is a
     * prime far from any round number, so that programs which take turns each get their part.
     */
    private static final int SAMPLED_WORK = 618_041;

    /** The work so far grows by this fraction of itself from one race to the next. */
    private static final int RACE_SPACING = 16;

    /** The best lap counts, since the first fills the cache and any may be interrupted. */
    private static final int LAPS = 4;

    /** A round or two of this many calls get a loop compiled. */
    private static final int WARM_UP_CALLS = 1500;

    /**
     * The code that calls a loop is compiled only once the loop serves. So for its first turn a loop may be this many
     * times slower than the steps. Uncompiled, it is fifty times slower.
     */
    private static final int FIRST_HANDICAP = 8;

    /** @param squares the registers that must hold 2 */
    private record Fused(StripProgram program, List<Integer> squares) {
        boolean serves(Value[] values) {
            for (int i = 0; i < squares.size(); i++) {
                if (StripStep.number(values[squares.get(i)]) != 2) {
                    return false;
                }
            }
            return true;
        }
    }

    private final StripProgram plain;
    private final AtomicLong work = new AtomicLong();
    private final AtomicBoolean isRacing = new AtomicBoolean();
    private volatile @Nullable Fused winner;

    // Only the thread that races uses these.
    private @Nullable Fused fused;
    private long nextRace;
    private boolean hasServed;

    ProgramChooser(StripProgram plain) {
        this.plain = plain;
    }

    /** For so many cells, whose first strip is the given block. It may overwrite the slots. */
    StripProgram choose(long cells, Value[] values, Strips strips, int row, int col, int rows, int cols) {
        strips.uncreditedWork += cells * plain.length();
        if (strips.uncreditedWork >= SAMPLED_WORK || isForced()) {
            long left = isForced() ? 0 : strips.uncreditedWork % SAMPLED_WORK;
            long total = work.addAndGet(strips.uncreditedWork - left);
            strips.uncreditedWork = left;
            if (passes(total) >= Threshold.GENERATED_LOOPS.size() && isRacing.compareAndSet(false, true)) {
                try {
                    raceIfDue(total, values, strips, new Block(row, col, rows, cols, cells > (long) rows * cols));
                } finally {
                    isRacing.set(false);
                }
            }
        }
        Fused fastest = winner;
        return fastest != null && fastest.serves(values) ? fastest.program() : plain;
    }

    private static long passes(long work) {
        return 1 + work / Strips.CELLS;
    }

    /** Only tests set the threshold so low, and their path must not depend on a clock. */
    private static boolean isForced() {
        return Threshold.GENERATED_LOOPS.size() < SAMPLED_WORK / Strips.CELLS;
    }

    /** @param hasMore whether other strips follow, so that the invariant steps hardly count */
    private record Block(int row, int col, int rows, int cols, boolean hasMore) {}

    private void raceIfDue(long total, Value[] values, Strips strips, Block block) {
        if (total < nextRace || !VectorSupport.isAvailable()) {
            return;
        }
        nextRace = total + total / RACE_SPACING;
        long savedWork = total / plain.length() * StepFusion.stepsSavedPerLoop(plain, values);
        if (savedWork == 0 || !Threshold.GENERATED_LOOPS.isReachedBy(passes(savedWork))) {
            return;
        }
        if (fused == null || !fused.serves(values)) {
            fused = new Fused(StepFusion.fuse(plain, values), StepFusion.squares(plain, values));
            hasServed = false;
        }
        StripProgram rival = fused.program();
        int handicap = hasServed ? 1 : FIRST_HANDICAP;
        if (isForced() || bestLap(rival, values, strips, block) < handicap * bestLap(plain, values, strips, block)) {
            winner = fused;
            hasServed = true;
            return;
        }
        winner = null;
        for (StripStep step : rival.varying()) {
            if (step instanceof GeneratedStep generated) {
                generated.loop().warmUp(WARM_UP_CALLS);
            }
        }
    }

    private static long bestLap(StripProgram program, Value[] values, Strips strips, Block block) {
        long best = Long.MAX_VALUE;
        for (int lap = 0; lap < LAPS; lap++) {
            long start = System.nanoTime();
            program.run(
                    lap == 0 || !block.hasMore(),
                    null,
                    values,
                    strips,
                    block.row(),
                    block.col(),
                    block.rows(),
                    block.cols());
            best = Math.min(best, System.nanoTime() - start);
        }
        return best;
    }
}
