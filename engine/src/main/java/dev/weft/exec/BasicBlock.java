package dev.weft.exec;

import dev.weft.analysis.Names;
import dev.weft.data.Value;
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
    private final @Nullable Value[] values;
    private final long[] signature;

    /** The most recently used comes first. Dropping one costs time only, as a plan depends on its signature alone. */
    private final List<Plan> plans = new ArrayList<>();

    BasicBlock(Unit unit, List<Statement> statements, Scope scope) {
        this.unit = unit;
        this.statements = statements;
        this.scope = scope;
        this.inputs = new BlockInputs(statements, scope);
        this.inputSlots = unit.slots(inputs.names());
        this.values = new Value[inputSlots.length];
        this.signature = inputs.newSignature();
        unit.slots(Names.mentionedIn(statements));
    }

    @Override
    public void run(SymbolTable table) {
        planFor(table).steps.run(table);
    }

    private Plan planFor(SymbolTable table) {
        for (int i = 0; i < inputSlots.length; i++) {
            values[i] = table.peek(inputSlots[i]);
        }
        inputs.sign(values, signature);
        Arrays.fill(values, null);
        if (!plans.isEmpty() && Arrays.equals(plans.get(0).signature, signature)) {
            return plans.get(0);
        }
        return findOrPlan();
    }

    private Plan findOrPlan() {
        int found = 0;
        while (found < plans.size() && !Arrays.equals(plans.get(found).signature, signature)) {
            found++;
        }
        plans.add(0, found < plans.size() ? plans.remove(found) : plan());
        if (plans.size() > MOST_PLANS) {
            plans.remove(MOST_PLANS);
        }
        return plans.get(0);
    }

    private Plan plan() {
        List<Statement> planned = unit.machine.run.plan(statements, inputs.facts(signature), scope, !plans.isEmpty());
        return new Plan(signature.clone(), new StraightLine(unit, planned, scope.liveAfter()));
    }
}
