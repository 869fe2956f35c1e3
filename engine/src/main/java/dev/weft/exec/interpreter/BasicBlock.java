package dev.weft.exec.interpreter;

import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.BlockInputs;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Straight-line statements, planned when they first run with each signature of their inputs. */
final class BasicBlock implements Step {
    private static final int MOST_PLANS = 16;

    private record Plan(long[] signature, StraightLine steps) {}

    private final Unit unit;
    private final List<Statement> statements;
    private final Scope scope;
    private final BlockInputs inputs;
    private final int[] inputSlots;
    private @Nullable Plan latest;

    /** The most recently used comes first. Dropping one costs time only, as a plan depends on its signature alone. */
    private final List<Plan> plans = new ArrayList<>();

    BasicBlock(Unit unit, List<Statement> statements, Scope scope) {
        this.unit = unit;
        this.statements = statements;
        this.scope = scope;
        this.inputs = new BlockInputs(statements, scope);
        this.inputSlots = unit.slots(inputs.names());

        unit.slots(Names.mentionedIn(statements));
    }

    @Override
    public void run(SymbolTable table) {
        Plan plan = latest;
        if (plan == null || !fitsRoughly(plan.signature, table)) {
            plan = findOrPlan(table);
            latest = plan;
        }
        plan.steps.run(table);
    }

    private boolean fitsRoughly(long[] signature, SymbolTable table) {
        for (int i = 0; i != inputSlots.length; i++) {
            if (!inputs.fitsRoughly(i, table.peek(inputSlots[i]), signature)) {
                return false;
            }
        }
        return true;
    }

    private Plan findOrPlan(SymbolTable table) {
        @Nullable Value[] values = new Value[inputSlots.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = table.peek(inputSlots[i]);
        }
        long[] signature = inputs.sign(values);
        int found = 0;
        while (found < plans.size() && !Arrays.equals(plans.get(found).signature, signature)) {
            found++;
        }
        plans.add(0, found < plans.size() ? plans.remove(found) : plan(signature));
        if (plans.size() > MOST_PLANS) {
            plans.remove(MOST_PLANS);
        }
        return plans.get(0);
    }

    private Plan plan(long[] signature) {
        List<Statement> planned = unit.run.plan(statements, inputs.facts(signature), scope, !plans.isEmpty());
        return new Plan(signature, new StraightLine(unit, planned, scope.liveAfter()));
    }
}
