package dev.weft.exec.tier;

import dev.weft.exec.batch.RowBatches;
import dev.weft.exec.codegen.HotLoop;
import dev.weft.exec.lockstep.Lockstep;
import dev.weft.exec.step.Cursor;
import dev.weft.exec.step.Nest;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.Scope;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.program.Statement;
import org.jspecify.annotations.Nullable;

/** Runs the body of a {@code for} or a {@code parfor} for the iterations of a cursor. */
public final class LoopBody {
    private final int variable;
    private final Step body;
    private final @Nullable HotLoop hot;
    private final @Nullable RowBatches batches;
    private final @Nullable Lockstep lockstep;

    /** The loop, if its body is just another whose groups could span entries. */
    private final Statement.@Nullable RangeLoop nested;

    /** @param compilable false if each iteration must leave its variables in their slots */
    public LoopBody(Unit unit, Statement.RangeLoop loop, Scope inside, Step body, boolean compilable) {
        this.variable = unit.slot(loop.variable());
        this.body = body;
        this.hot = compilable ? new HotLoop(unit, loop, inside) : null;
        this.batches = compilable ? new RowBatches(loop, inside) : null;
        this.lockstep = compilable ? new Lockstep(unit, loop, inside, body) : null;
        Statement.RangeLoop inner = compilable ? RunAhead.innerLoop(loop) : null;
        this.nested = inner != null && MeetingPoints.mayBeIn(inner) ? loop : null;
    }

    public void run(SymbolTable table, Cursor cursor) {
        if (lockstep != null && lockstep.finishes(table, cursor)) {
            return;
        }
        if (nested == null) {
            runEach(table, cursor);
            return;
        }
        Nest enclosing = table.nest;
        table.nest = new Nest(nested, cursor);
        try {
            runEach(table, cursor);
        } finally {
            table.nest = enclosing;
        }
    }

    private void runEach(SymbolTable table, Cursor cursor) {
        while (!finishesAsBytecode(table, cursor) && cursor.advance()) {
            cursor.begun = Math.max(0, cursor.begun - 1);
            if (batches == null || cursor.isFractional() || !batches.run(table, cursor)) {
                table.borrow(variable, cursor.variable());
                body.run(table);
            }
            table.context.poll();
        }
    }

    private boolean finishesAsBytecode(SymbolTable table, Cursor cursor) {
        return hot != null
                && cursor.begun == 0
                && (batches == null || cursor.isFractional() || !batches.arePlanned(table))
                && hot.finishes(table, cursor);
    }
}
