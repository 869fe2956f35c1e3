package dev.weft.exec.lockstep;

import dev.weft.analysis.Effects;
import dev.weft.builtin.Effect;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.exec.batch.Lanes;
import dev.weft.exec.interpreter.CallSite;
import dev.weft.exec.interpreter.Callee;
import dev.weft.exec.interpreter.EvaluatorBuilder;
import dev.weft.exec.interpreter.Header;
import dev.weft.exec.interpreter.StepBuilder;
import dev.weft.exec.step.Densification;
import dev.weft.exec.step.RangeCursor;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.optimize.lockstep.MeetingPoints;
import dev.weft.optimize.lockstep.RunAhead;
import dev.weft.program.Expr;
import dev.weft.program.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Turns the statements that lead to a meeting into routines. */
final class Routines {
    /** The bodies of functions, each for one set of shared arguments. */
    private final Map<List<Object>, Routine> bodies = new HashMap<>();

    private final Unit own;
    private final RunAhead rules;

    /** @param own the unit that has the loop */
    Routines(Unit own, RunAhead rules) {
        this.own = own;
        this.rules = rules;
    }

    /**
     * The body of the loop itself.
     *
     * @param ahead how many of its blocks run ahead; the last of them may do so only in part
     */
    Routine iteration(List<Blocks.Block> blocks, int ahead, MeetingPoints points) {
        Unit unit = own;
        List<Routine> routines = new ArrayList<>();
        for (Blocks.Block block : blocks.subList(0, ahead - 1)) {
            routines.add(block(unit, block, points));
        }
        Blocks.Block last = blocks.get(ahead - 1);
        Step later = StepBuilder.sequence(unit, blocks.subList(ahead, blocks.size()));
        if (Blocks.isCompound(last.statements().get(0))) {
            routines.add(block(unit, last, points));
            routines.add(member -> member.remainder = new Member.Remainder(table -> true, later));
        } else {
            routines.add(new BlockRoutine(unit, last, points, this, new BlockRoutine.End(rules, later)));
        }
        return Routine.sequence(routines);
    }

    private Routine sequence(Unit unit, List<Statement> statements, Scope scope, MeetingPoints points) {
        List<Routine> routines = new ArrayList<>();
        for (Blocks.Block block : Blocks.split(statements, scope)) {
            routines.add(block(unit, block, points));
        }
        return Routine.sequence(routines);
    }

    private Routine block(Unit unit, Blocks.Block block, MeetingPoints points) {
        if (!points.anyIn(block.statements())) {
            return Routine.of(StepBuilder.block(unit, block));
        }
        Statement first = block.statements().get(0);
        if (!Blocks.isCompound(first)) {
            return new BlockRoutine(unit, block, points, this, null);
        }
        if (first instanceof Statement.For recurrence && points.isAt(first)) {
            Scope scope = block.scope();
            Function<SymbolTable, LoopValues> range =
                    new Header(unit, StepBuilder.headerScope(first, scope)).range(recurrence.range());
            Lanes lanes =
                    new Lanes(unit, recurrence, scope.inside(recurrence), unit.equals(own) ? rules.steady : Set.of());
            return new LoopMeeting(range, lanes, Routine.of(StepBuilder.block(unit, block)));
        }
        Routine compound = first instanceof Statement.If branch
                ? branch(unit, branch, block.scope(), points)
                : loop(unit, (Statement.Loop) first, block.scope(), points);
        int[] dying = StepBuilder.dyingSlots(unit, block);
        return Routine.sequence(List.of(compound, Routine.of(table -> table.release(dying))));
    }

    private Routine branch(Unit unit, Statement.If branch, Scope scope, MeetingPoints points) {
        Predicate<SymbolTable> condition =
                new Header(unit, StepBuilder.headerScope(branch, scope)).condition(branch.condition());
        Routine whenTrue = sequence(unit, branch.whenTrue(), scope, points);
        Routine whenFalse = sequence(unit, branch.whenFalse(), scope, points);
        return member -> member.next(condition.test(member.table()) ? whenTrue : whenFalse);
    }

    private Routine loop(Unit unit, Statement.Loop loop, Scope scope, MeetingPoints points) {
        Function<SymbolTable, Predicate<SymbolTable>> trips = trips(unit, loop, scope);
        Routine body = sequence(unit, loop.body(), scope.inside(loop), points);
        int[] filled = unit.slots(Densification.filledBy(loop));
        int depth = scope.loops().size();
        return member -> {
            Step endFills = Densification.begin(member.table(), filled);
            member.next(new Trips(trips.apply(member.table()), body), Routine.of(table -> {
                table.invariants.forget(depth);
                endFills.run(table);
            }));
        };
    }

    /** For an entry to the loop, what starts its next trip and says whether there is one. */
    private static Function<SymbolTable, Predicate<SymbolTable>> trips(Unit unit, Statement.Loop loop, Scope scope) {
        Scope header = StepBuilder.headerScope(loop, scope);
        if (loop instanceof Statement.While open) {
            Predicate<SymbolTable> condition =
                    new Header(unit, scope.inside(loop).withLiveAfter(header.liveAfter())).condition(open.condition());
            return table -> condition;
        }
        Statement.For counted = (Statement.For) loop;
        Function<SymbolTable, LoopValues> range = new Header(unit, header).range(counted.range());
        Effects effects = unit.run.effects();
        boolean draws = effects.of(loop.body()).contains(Effect.DRAWS);
        int variable = unit.slot(counted.variable());
        return entered -> {
            RangeCursor cursor = new RangeCursor(range.apply(entered), draws ? entered.context : null);
            return table -> {
                boolean more = cursor.advance();
                if (more) {
                    table.borrow(variable, cursor.variable());
                }
                return more;
            };
        };
    }

    private record Trips(Predicate<SymbolTable> another, Routine body) implements Routine {
        @Override
        public void run(Member member) {
            member.context.poll();
            if (another.test(member.table())) {
                member.next(body, this);
            }
        }
    }

    /** @param slot where it leaves the call's value */
    Routine call(
            Expr.FunctionCall call,
            MeetingPoints points,
            EvaluatorBuilder evaluators,
            boolean wantsAllResults,
            int slot) {
        CallSite site = new CallSite(call, evaluators);
        Callee callee = site.callee();
        MeetingPoints inside = points.inside(call);
        Routine body = bodies.computeIfAbsent(
                List.of(callee, inside),
                unused -> sequence(callee.unit, callee.unit.statements, callee.unit.scope, inside));
        Routine leave = member -> {
            Value[] results = callee.results(member.leave());
            member.table()
                    .borrow(slot, wantsAllResults ? ListValue.of(Arrays.asList(results)) : CallSite.first(results));
        };
        return member -> {
            member.enter(site.open(member.table()));
            member.next(body, leave);
        };
    }
}
