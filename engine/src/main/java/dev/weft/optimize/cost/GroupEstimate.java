package dev.weft.optimize.cost;

import dev.weft.analysis.Effects;
import dev.weft.analysis.FactFlow;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.optimize.lockstep.LockstepPlan;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.optimize.lockstep.SharedOperands;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is expected of lockstep at an entry to a loop. It guides the size of tasks alone.
 *
 * @param width how many iterations fill a group
 * @param reason why there is none, if the width is 1
 */
record GroupEstimate(int width, String reason) {
    /** @param values of the loop's inputs */
    static GroupEstimate of(
            Program program,
            Effects effects,
            Statement.Parfor loop,
            Map<String, Value> values,
            Map<String, Fact> facts) {
        Map<String, Value> large = new HashMap<>(values);
        large.values().removeIf(value -> !SharedOperands.isLarge(value));
        if (large.isEmpty()) {
            return new GroupEstimate(1, "no input is a large matrix");
        }
        RunAhead rules = new RunAhead(program, effects, loop);
        large.keySet().retainAll(rules.steady);
        LockstepPlan plan = LockstepPlan.of(
                Blocks.split(loop.body(), new Scope(Set.of(), List.of())),
                SharedOperands.of(program, loop, large.keySet()),
                rules);
        if (plan.blocks() == 0) {
            return new GroupEstimate(1, plan.reason());
        }
        VectorSearch found = new VectorSearch();
        FactFlow.through(program, loop.body(), facts, found);
        if (!found.any) {
            return new GroupEstimate(1, "no product takes a vector");
        }
        Value largest = Collections.max(large.values(), Comparator.comparingLong(Value::bytes));
        return new GroupEstimate(LockstepPlan.width((Matrix) largest), "");
    }

    /** Looks for a product whose result may be a vector. */
    private static final class VectorSearch implements FactFlow.Observer {
        boolean any;

        @Override
        public void expression(Expr expr, Fact fact) {
            any |= expr instanceof Expr.Product && (!fact.hasShape() || Math.min(fact.rows(), fact.cols()) == 1);
        }

        @Override
        public FactFlow.Observer call(Expr.FunctionCall call) {
            return this;
        }
    }
}
