package dev.weft.exec.tier;

import dev.weft.analysis.Effects;
import dev.weft.builtin.Effect;
import dev.weft.exec.codegen.HotLoop;
import dev.weft.exec.interpreter.Header;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.step.RangeCursor;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.function.Function;
import java.util.function.Predicate;

/** The steps of {@code while} and {@code for}. */
public final class SequentialLoops {
    private SequentialLoops() {}

    public static Step whileLoop(Unit unit, Statement.While loop, Scope scope, Scope header) {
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

    public static Step forLoop(Unit unit, Statement.For loop, Scope scope, Scope header) {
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
