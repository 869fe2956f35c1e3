package dev.weft.optimize.cost;

import dev.weft.analysis.Effects;
import dev.weft.analysis.FactFlow;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.data.matrix.Matrix;
import dev.weft.kernel.operator.Fact;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.optimize.lockstep.LockstepPlan;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.Recurrences;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.optimize.lockstep.SharedOperands;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.runtime.Threshold;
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
            Statement.RangeLoop loop,
            Map<String, Value> values,
            Map<String, Fact> facts) {
        if (!MeetingPoints.mayBeIn(loop)) {
            return new GroupEstimate(1, LockstepPlan.NOTHING_TO_SHARE);
        }
        Map<String, Value> large = new HashMap<>(values);
        large.values().removeIf(value -> !SharedOperands.isLarge(value));
        RunAhead rules = new RunAhead(program, effects, loop);
        large.keySet().retainAll(rules.steady);
        MeetingPoints points = MeetingPoints.of(program, loop, large.keySet());
        LockstepPlan plan = LockstepPlan.of(Blocks.split(loop.body(), new Scope(Set.of(), List.of())), points, rules);
        Statement.RangeLoop inner = RunAhead.innerLoop(loop);
        if (plan.blocks() == 0 && inner != null) {
            Map<String, Fact> inside = new HashMap<>(facts);
            inside.put(inner.variable(), Fact.of(ValueType.NUMBER));
            GroupEstimate within = of(program, effects, inner, values, inside);
            long each = CostModel.iterations(inner.range(), bound -> FactFlow.of(program, bound, facts));
            return within.width == 1
                    ? within
                    : new GroupEstimate(
                            each < 1 ? 1 : (int) ((within.width - 1) / each + 1),
                            "its inner loop has groups of its own");
        }
        if (plan.blocks() == 0) {
            return new GroupEstimate(1, plan.reason());
        }
        Search search = new Search(program, points);
        FactFlow.through(program, loop.body(), facts, search);
        if (points instanceof Recurrences) {
            return new GroupEstimate(
                    search.hasLongRecurrence ? Recurrences.FEW_LANES : 1, LockstepPlan.NOTHING_TO_SHARE);
        }
        Value largest = Collections.max(large.values(), Comparator.comparingLong(Value::bytes));
        return new GroupEstimate(
                search.hasVectorProduct ? LockstepPlan.width((Matrix) largest) : 1, LockstepPlan.NOTHING_TO_SHARE);
    }

    /** Looks at the sizes that the body's text does not show. A product of unknown shape counts as suitable. */
    private static final class Search implements FactFlow.Observer {
        boolean hasVectorProduct;
        boolean hasLongRecurrence;

        private final Program program;
        private final MeetingPoints points;

        Search(Program program, MeetingPoints points) {
            this.program = program;
            this.points = points;
        }

        @Override
        public void before(Statement statement, Map<String, Fact> variables) {
            if (statement instanceof Statement.For inner && points.isAt(statement)) {
                long trips = CostModel.iterations(inner.range(), bound -> FactFlow.of(program, bound, variables));
                hasLongRecurrence |= trips >= Threshold.LANE_TRIPS.size();
            }
        }

        @Override
        public void expression(Expr expr, Fact fact) {
            hasVectorProduct |=
                    expr instanceof Expr.Product && (!fact.hasShape() || Math.min(fact.rows(), fact.cols()) == 1);
        }

        @Override
        public FactFlow.Observer call(Expr.FunctionCall call) {
            return this;
        }
    }
}
