package dev.weft.exec.interpreter;

import dev.weft.analysis.Liveness;
import dev.weft.analysis.Names;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import dev.weft.runtime.threads.MemoryGuard;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Planned statements, ready to run. After each, the buffers of the variables that are not read again are free for reuse. */
public final class StraightLine implements Step {
    private final List<Statement> planned;
    private final Step[] steps;
    private final int[][] released;

    /** @param given the nodes whose values the caller computes itself, each with the slot in which it leaves that */
    public StraightLine(Unit unit, List<Statement> planned, Set<String> liveAfter, Map<Expr, Integer> given) {
        this.planned = planned;
        steps = new Step[planned.size()];
        released = new int[steps.length][];
        Set<String> live = new HashSet<>(liveAfter);
        for (int i = steps.length - 1; i >= 0; i--) {
            Statement statement = planned.get(i);
            Set<String> dying = Names.mentionedIn(List.of(statement));
            dying.removeAll(live);
            steps[i] = unit.observer.located(statement.span(), SimpleSteps.build(statement, unit, dying, given));
            released[i] = unit.slots(dying);
            Liveness.stepBack(statement, live);
        }
    }

    @Override
    public void run(SymbolTable table) {
        run(table, 0, steps.length);
    }

    public void run(SymbolTable table, int from, int until) {
        table.fit();
        for (int i = from; i < until; i++) {
            try {
                steps[i].run(table);
            } catch (OutOfMemoryError e) {
                throw MemoryGuard.explain(e).at(planned.get(i).span());
            }
            table.release(released[i]);
        }
    }
}
