package dev.weft.exec.batch;

import dev.weft.analysis.Names;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.StepObserver;
import dev.weft.exec.step.SymbolTable;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a hot loop whose iterations each do little to a short row in batches, with one kernel call for many rows. A batch
 * gives the bits of its iterations, so it does not matter where one starts or whether one runs at all.
 */
public final class RowBatches {
    private static final long MOST_BACK_OFF = 1 << 20;

    private final Statement.RangeLoop loop;
    private final Scope inside;
    private @Nullable BatchProgram program;
    private long iterations;
    private long untilPlanning;
    private long backOff = 16;

    public RowBatches(Statement.RangeLoop loop, Scope inside) {
        this.loop = loop;
        this.inside = inside;
    }

    /** Called before each iteration or batch. */
    public boolean arePlanned(SymbolTable table) {
        if (program == null && Threshold.ROW_BATCHES.isReachedBy(++iterations) && untilPlanning-- <= 0) {
            table.unit.slots(Names.mentionedIn(List.of(loop)));
            table.fit();
            program = BatchPlanner.plan(loop, inside, table);
            backOff = Math.min(8 * backOff, MOST_BACK_OFF);
            untilPlanning = backOff;
        }
        return program != null;
    }

    /** Runs the cursor's iteration and some after it, if it can, and returns whether it did. */
    public boolean run(SymbolTable table, Cursor cursor) {
        BatchProgram planned = program;
        if (planned == null) {
            return false;
        }
        table.fit();
        int count = planned.fit(table, cursor.value, 1 + cursor.following());
        if (count == 0) {
            return false;
        }
        if (!run(planned, table, cursor.value, count)) {
            program = null;
            return false;
        }
        cursor.skip(count - 1);
        return true;
    }

    private boolean run(BatchProgram planned, SymbolTable table, long first, int count) {
        StepObserver observer = table.unit.observer;
        return observer.isTiming()
                ? observer.time("batches", loop, table, () -> planned.run(table, first, count))
                : planned.run(table, first, count);
    }
}
