package dev.weft.exec.codegen;

import dev.weft.analysis.dependency.LoopAnalysis;
import dev.weft.analysis.dependency.QuickCheck;
import dev.weft.exec.run.Run;
import dev.weft.exec.shared.Overlay;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.task.IterationRange;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * Tells compiled code whether it may run an entry to an inner {@code parfor} as a {@code for}: if that is short, and
 * proven independent. The body has only arithmetic on scalars and cells, and no loop, so its size bounds its time.
 */
final class ParforGuard {
    private final Run run;
    private final int nodes;

    /** Null if the loop is proven at compile time. */
    private final @Nullable QuickCheck check;

    ParforGuard(Unit unit, Statement.Parfor loop) {
        this.run = unit.run;
        this.nodes = LoopCompiler.nodesIn(loop);
        LoopAnalysis analysis = run.loops().loop(loop);
        this.check = analysis.isProven() ? null : analysis.quickCheck(unit::slot);
    }

    boolean admits(SymbolTable table, long first, long step, long count) {
        // A node takes under a nanosecond. The statistics count each entry.
        if (Threshold.PARFOR_JOB.isReachedBy(Math.min(count, Integer.MAX_VALUE) * nodes)
                || run.statistics != null
                || !table.context.mayInlineLoops()) {
            return false;
        }
        return check == null
                || count < 2
                || check.proves(new IterationRange(first, step, count), slot -> Overlay.heldOrBehind(table, slot));
    }
}
