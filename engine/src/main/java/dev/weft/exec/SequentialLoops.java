package dev.weft.exec;

import dev.weft.analysis.Effects;
import dev.weft.builtin.Effect;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.function.Function;
import java.util.function.Predicate;

/** The steps of {@code while} and {@code for}. */
final class SequentialLoops {
    private SequentialLoops() {}

    static Step whileLoop(Unit unit, Statement.While loop, Scope scope, Scope header) {
        Scope inside = scope.inside(loop);
        Predicate<SymbolTable> condition =
                new Header(unit, inside.withLiveAfter(header.liveAfter())).condition(loop.condition());
        Step body = StepBuilder.sequence(unit, loop.body(), inside);
        HotLoop hot = new HotLoop(unit, loop, inside);
        int depth = scope.loops().size();
        return table -> {
            LoopWatcher watcher = table.context.beginSerialLoop(loop.span(), null);
            while (!hot.finishes(table, null) && condition.test(table)) {
                body.run(table);
                table.context.poll();
            }
            table.context.endSerialLoop(watcher);
            table.invariants.forget(depth);
        };
    }

    static Step forLoop(Unit unit, Statement.For loop, Scope scope, Scope header) {
        Function<SymbolTable, LoopValues> range = new Header(unit, header).range(loop.range());
        Scope inside = scope.inside(loop);
        LoopBody body = new LoopBody(
                unit, loop, inside, StepBuilder.sequence(unit, loop.body(), inside), /* compilable= */ true);
        Effects effects = unit.run.effects();
        boolean draws = effects.of(loop.body()).contains(Effect.DRAWS);
        int depth = scope.loops().size();
        return table -> {
            RangeCursor cursor = new RangeCursor(range.apply(table), draws ? table.context : null);
            LoopWatcher watcher = table.context.beginSerialLoop(loop.span(), cursor);
            body.run(table, cursor);
            table.context.endSerialLoop(watcher);
            table.invariants.forget(depth);
        };
    }
}
