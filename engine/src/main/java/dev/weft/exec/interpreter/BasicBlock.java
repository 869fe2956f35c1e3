package dev.weft.exec.interpreter;

import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.List;
import java.util.Map;

/** Straight-line statements, which run as they are planned for their inputs. */
final class BasicBlock implements Step {
    private final BlockPlans<StraightLine> plans;

    BasicBlock(Unit unit, List<Statement> statements, Scope scope) {
        this.plans = new BlockPlans<>(
                unit, statements, scope, planned -> new StraightLine(unit, planned, scope.liveAfter(), Map.of()));
    }

    @Override
    public void run(SymbolTable table) {
        plans.find(table).code().run(table);
    }
}
