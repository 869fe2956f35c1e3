package dev.weft.exec.lockstep;

import dev.weft.data.Value;
import dev.weft.exec.interpreter.BlockPlans;
import dev.weft.exec.interpreter.EvaluatorBuilder;
import dev.weft.exec.interpreter.StraightLine;
import dev.weft.exec.invariant.OncePerValue;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.graph.FusedRegion;
import dev.weft.kernel.graph.RegionKernel;
import dev.weft.kernel.region.ProductKernel;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A basic block with meetings. It has the plan that it has outside a group, and so the same bits. But the products and
 * calls of a statement are computed before the statement runs, since a member cannot wait within a step.
 */
final class BlockRoutine implements Routine {
    /**
     * Where running ahead ends.
     *
     * @param later the blocks of the body after this one
     */
    record End(RunAhead rules, Step later) {}

    /** @param inTurn the statements that cannot run ahead */
    private record Code(Routine ahead, Step inTurn) {}

    private final Unit unit;
    private final Blocks.Block block;
    private final MeetingPoints points;
    private final Routines routines;
    private final @Nullable End end;
    private final BlockPlans<Code> plans;

    BlockRoutine(Unit unit, Blocks.Block block, MeetingPoints points, Routines routines, @Nullable End end) {
        this.unit = unit;
        this.block = block;
        this.points = points;
        this.routines = routines;
        this.end = end;
        this.plans = new BlockPlans<>(unit, block.statements(), block.scope(), planned -> new Builder(planned).build());
    }

    @Override
    public void run(Member member) {
        SymbolTable table = member.table();
        BlockPlans.Plan<Code> plan = plans.find(table);
        table.fit();
        Code code = plan.code();
        End last = end;
        if (last != null) {
            member.next(waiting -> waiting.remainder =
                    new Member.Remainder(turn -> plans.holdsFor(plan, last.rules.carried, turn), turn -> {
                        code.inTurn.run(turn);
                        last.later.run(turn);
                    }));
        }
        member.next(code.ahead);
    }

    private final class Builder {
        private final List<Statement> planned;
        private final MeetingPoints operands;
        private final Map<Expr, Integer> given = new IdentityHashMap<>();

        /** Whether the statement evaluates something before the node at hand that is left to its step. */
        private boolean overtakes;

        Builder(List<Statement> planned) {
            this.planned = planned;
            this.operands = points.inPlan(planned);
        }

        Code build() {
            List<List<Routine>> before = new ArrayList<>();
            int ahead = 0;
            while (ahead < planned.size()) {
                before.add(computedFirst(planned.get(ahead)));
                if (end != null && end.rules.obstacle(planned.get(ahead)) != null) {
                    break;
                }
                ahead++;
            }
            StraightLine line = new StraightLine(unit, planned, block.scope().liveAfter(), given);
            List<Routine> all = new ArrayList<>();
            for (int i = 0; i < before.size(); i++) {
                int statement = i;
                all.addAll(before.get(i));
                if (i < ahead) {
                    all.add(Routine.of(table -> line.run(table, statement, statement + 1)));
                }
            }
            int first = ahead;
            return new Code(Routine.sequence(all), table -> line.run(table, first, planned.size()));
        }

        private List<Routine> computedFirst(Statement statement) {
            List<Routine> found = new ArrayList<>();
            overtakes = false;
            for (Expr expr : statement.expressions()) {
                visit(expr, statement instanceof Statement.MultiAssign multi && multi.call() == expr, found);
            }
            return found;
        }

        private void visit(Expr node, boolean wantsAllResults, List<Routine> found) {
            boolean isFirst = !overtakes;
            if (!isLazy(node)) {
                for (Expr child : node.children()) {
                    visit(child, false, found);
                }
            }
            // A call may print or never end, so it must not overtake what might fail.
            boolean mayMove = !given.containsKey(node)
                    && (isFirst || Blocks.isPure(node))
                    && (end == null || end.rules.obstacle(node) == null);
            Routine routine = mayMove ? routineOf(node, wantsAllResults) : null;
            if (routine != null) {
                found.add(routine);
            }
            overtakes = !isFirst || (routine == null && !(node instanceof Expr.Literal));
        }

        /** Such a node decides itself whether its inputs are evaluated. */
        private boolean isLazy(Expr node) {
            return node instanceof Expr.Planned planned
                    && !(planned.instruction() instanceof Instruction.Fused
                            || planned.instruction() instanceof Instruction.Convert);
        }

        private @Nullable Routine routineOf(Expr node, boolean wantsAllResults) {
            if (node instanceof Expr.Planned planned && planned.instruction() instanceof Instruction.PerValue) {
                return unlessKept(planned);
            }
            RegionKernel kernel = kernelOf(node);
            if (kernel == null && !(node instanceof Expr.FunctionCall && operands.isAt(node))) {
                return null;
            }
            int slot = unit.slot("%ahead" + given.size());
            EvaluatorBuilder evaluators = new EvaluatorBuilder(unit, given);
            Routine routine = kernel != null
                    ? new ProductMeeting(node, kernel, operands, evaluators, slot)
                    : routines.call((Expr.FunctionCall) node, operands, evaluators, wantsAllResults, slot);
            given.put(node, slot);
            return routine;
        }

        /** A member goes to the meetings within a value only if the loop has not kept that value. */
        private @Nullable Routine unlessKept(Expr.Planned node) {
            Expr work = node.inputs().get(0);
            List<Routine> within = new ArrayList<>();
            visit(work, false, within);
            if (within.isEmpty()) {
                return null;
            }
            Routine meetings = Routine.sequence(within);
            OncePerValue once = new OncePerValue(node, new EvaluatorBuilder(unit, given).build(work), unit);
            int slot = unit.slot("%ahead" + given.size());
            given.put(node, slot);
            return member -> {
                Value known = once.find(member.table());
                long started = System.nanoTime();
                if (known != null) {
                    member.table().borrow(slot, known);
                } else {
                    member.next(meetings, Routine.of(table -> table.borrow(slot, once.make(table, started))));
                }
            };
        }

        private @Nullable RegionKernel kernelOf(Expr node) {
            if (node instanceof Expr.Product product) {
                return operands.isAt(node) ? new ProductKernel(product.form()) : null;
            }
            return node instanceof Expr.Planned planned
                            && planned.instruction() instanceof Instruction.Fused fused
                            && fused.region().rows == FusedRegion.Rows.IN_BLOCKS
                    ? fused.compile()
                    : null;
        }
    }
}
