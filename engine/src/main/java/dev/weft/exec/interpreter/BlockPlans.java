package dev.weft.exec.interpreter;

import dev.weft.analysis.Names;
import dev.weft.data.Value;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.optimize.BlockInputs;
import dev.weft.optimize.Scope;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One worker's plans of a basic block. It is planned when it first runs with each signature of its inputs. */
public final class BlockPlans<T> {
    private static final int MOST_PLANS = 16;

    /** @param code what the builder has made of the planned statements */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Plan<T>(long[] signature, T code) {}

    private final Function<List<Statement>, T> builder;
    private final Unit unit;
    private final List<Statement> statements;
    private final Scope scope;
    private final BlockInputs inputs;
    private final int[] inputSlots;
    private @Nullable Plan<T> latest;

    /** The most recently used comes first. Dropping one costs time only, as a plan depends on its signature alone. */
    private final List<Plan<T>> plans = new ArrayList<>();

    public BlockPlans(Unit unit, List<Statement> statements, Scope scope, Function<List<Statement>, T> builder) {
        this.builder = builder;
        this.unit = unit;
        this.statements = statements;
        this.scope = scope;
        this.inputs = new BlockInputs(statements, scope);
        this.inputSlots = unit.slots(inputs.names());

        unit.slots(Names.mentionedIn(statements));
    }

    public Plan<T> find(SymbolTable table) {
        Plan<T> plan = latest;
        if (plan == null || !fitsRoughly(plan.signature, table)) {
            plan = findOrPlan(table);
            latest = plan;
        }
        return plan;
    }

    /** Whether the plan would be the same if these variables had the values that they have in this table. */
    public boolean holdsFor(Plan<T> plan, Set<String> variables, SymbolTable table) {
        for (int i = 0; i != inputSlots.length; i++) {
            if (variables.contains(unit.name(inputSlots[i]))
                    && !inputs.fits(i, table.peek(inputSlots[i]), plan.signature)) {
                return false;
            }
        }
        return true;
    }

    private boolean fitsRoughly(long[] signature, SymbolTable table) {
        for (int i = 0; i != inputSlots.length; i++) {
            if (!inputs.fitsRoughly(i, table.peek(inputSlots[i]), signature)) {
                return false;
            }
        }
        return true;
    }

    private Plan<T> findOrPlan(SymbolTable table) {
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

    private Plan<T> plan(long[] signature) {
        List<Statement> planned = unit.run.plan(statements, inputs.facts(signature), scope, !plans.isEmpty());
        return new Plan<>(signature, builder.apply(planned));
    }
}
