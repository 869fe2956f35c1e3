package dev.weft.exec;

import dev.weft.data.IntValue;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;

/** Runs the body of a {@code for} or a {@code parfor} for the iterations of a cursor. */
final class LoopBody {
    private final int variable;
    private final Step body;

    LoopBody(Unit unit, Statement.RangeLoop loop, Scope inside, Step body) {
        this.variable = unit.slot(loop.variable());
        this.body = body;
    }

    void run(SymbolTable table, Cursor cursor) {
        while (cursor.advance()) {
            table.borrow(variable, new IntValue(cursor.value));
            body.run(table);
            table.context.poll();
        }
    }
}
