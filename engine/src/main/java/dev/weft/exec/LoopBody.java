package dev.weft.exec;

import dev.weft.data.IntValue;
import dev.weft.program.Statement;
import org.jspecify.annotations.Nullable;

/** Runs the body of a {@code for} or a {@code parfor} for the iterations of a cursor. */
final class LoopBody {
    private final int variable;
    private final Step body;
    private final @Nullable HotLoop hot;

    /** @param hot null if the loop must not be compiled */
    LoopBody(Unit unit, Statement.RangeLoop loop, Step body, @Nullable HotLoop hot) {
        this.variable = unit.slot(loop.variable());
        this.body = body;
        this.hot = hot;
    }

    void run(SymbolTable table, Cursor cursor) {
        while ((hot == null || !hot.finishes(table, cursor)) && cursor.advance()) {
            table.borrow(variable, new IntValue(cursor.value));
            body.run(table);
            table.context.poll();
        }
    }
}
