package dev.weft.exec.lockstep;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.interpreter.EvaluatorBuilder;
import dev.weft.exec.interpreter.Operands;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.StepObserver;
import dev.weft.exec.step.SymbolTable;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.optimize.lockstep.LockstepPlan;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.SharedOperands;
import dev.weft.program.Expr;
import dev.weft.runtime.Threshold;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A product, or a region with products, at which members wait for one another. */
final class ProductMeeting implements Routine {
    private final class AtProduct extends Arrival {
        final Value[] values;
        final int sharedAt;

        AtProduct(Value[] values, int sharedAt) {
            this.values = values;
            this.sharedAt = sharedAt;
        }

        private Matrix shared() {
            return (Matrix) values[sharedAt];
        }

        private ProductMeeting meeting() {
            return ProductMeeting.this;
        }

        @Override
        boolean joins(Arrival arrival) {
            return arrival instanceof AtProduct other
                    && meeting().equals(other.meeting())
                    && sharedAt == other.sharedAt
                    && shared().isSameView(other.shared());
        }

        @Override
        boolean isFull(int members) {
            return LockstepPlan.isFull(members, shared());
        }

        @Override
        long sharedBytes() {
            return shared().bytes();
        }

        @Override
        List<Value> operands() {
            return Arrays.asList(values);
        }

        @Override
        boolean serve(List<Member> members) {
            boolean together = Threshold.LOCKSTEP_MEMBERS.isReachedBy(members.size());
            observe(members, together);
            return together;
        }
    }

    private final Expr node;
    private final RegionKernel kernel;
    private final Operands operands;
    private final BitSet mayBeShared = new BitSet();
    private final int slot;

    /** @param slot where it leaves the node's value */
    ProductMeeting(Expr node, RegionKernel kernel, MeetingPoints shared, EvaluatorBuilder evaluators, int slot) {
        this.node = node;
        this.kernel = kernel;
        this.operands = evaluators.operands(node.children());
        this.slot = slot;
        List<Expr> children = node.children();
        for (int i = 0; i < children.size(); i++) {
            mayBeShared.set(i, shared.isShared(children.get(i)));
        }
    }

    @Override
    public void run(Member member) {
        Value[] values = operands.evaluate(member.table());
        int at = kernel.sharedInput(values);
        member.arrival = new AtProduct(values, at);
        if (at < 0 || !mayBeShared.get(at) || !SharedOperands.isLarge(values[at])) {
            member.passesMeeting();
            observe(List.of(member), false);
        }
    }

    private void observe(List<Member> members, boolean together) {
        SymbolTable first = members.get(0).table();
        Evaluator pass = table -> {
            compute(members, together, table);
            return BooleanValue.TRUE;
        };
        StepObserver observer = first.unit.observer;
        observer.locatedEvaluator(node.span(), observer.timed(node, pass)).evaluate(first);
    }

    private void compute(List<Member> members, boolean together, SymbolTable first) {
        Value[][] inputs = new Value[members.size()][];
        for (int i = 0; i != inputs.length; i++) {
            inputs[i] = ((AtProduct) requireNonNull(members.get(i).arrival)).values;
        }
        Value[] results = together ? kernel.runTogether(inputs, first.workspace) : null;
        for (int i = 0; i != inputs.length; i++) {
            Value result = results != null ? results[i] : kernel.run(inputs[i], first.workspace);
            Member member = members.get(i);
            operands.recycle(inputs[i], result, member.table());
            member.table().borrow(slot, result);
            member.arrival = null;
        }
        first.run.count("passes over a matrix saved by lockstep", together ? inputs.length - 1 : 0);
    }
}
