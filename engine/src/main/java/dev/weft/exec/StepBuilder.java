package dev.weft.exec;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.builtin.Effect;
import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Blocks;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.runtime.MemoryGuard;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Turns the control flow of one unit into steps. */
final class StepBuilder {
    private static final String HEADER_VALUE = "%header";

    private final Unit unit;

    StepBuilder(Unit unit) {
        this.unit = unit;
    }

    static Step sequence(Unit unit, List<Statement> statements, Scope scope) {
        List<Blocks.Block> blocks = Blocks.split(statements, scope);
        Step[] steps = new Step[blocks.size()];
        for (int i = 0; i < steps.length; i++) {
            steps[i] = block(unit, blocks.get(i));
        }
        if (steps.length == 1) {
            return steps[0];
        }
        return table -> {
            for (Step step : steps) {
                step.run(table);
            }
        };
    }

    /** The step of one of the blocks that {@link Blocks#split} gives. */
    static Step block(Unit unit, Blocks.Block part) {
        List<Statement> block = part.statements();
        Scope scope = part.scope();
        Statement first = block.get(0);
        if (!Blocks.isCompound(first)) {
            return new BasicBlock(unit, block, scope);
        }
        Step step = unit.machine.located(first.span(), new StepBuilder(unit).compound(first, scope));
        Set<String> dying = Names.mentionedIn(block);
        dying.removeAll(scope.liveAfter());
        int[] released = unit.slots(dying);
        return table -> {
            try {
                step.run(table);
            } catch (OutOfMemoryError e) {
                throw MemoryGuard.explain(e).at(first.span());
            }
            table.release(released);
        };
    }

    private Step compound(Statement statement, Scope scope) {
        Scope header = scope.withLiveAfter(Names.mentionedIn(List.of(statement)));
        if (statement instanceof Statement.If branch) {
            return branch(branch, scope, header);
        }
        if (statement instanceof Statement.While loop) {
            return Densification.hiddenIn(loop, unit, whileLoop(loop, scope, header));
        }
        Statement.RangeLoop loop = (Statement.RangeLoop) statement;
        Function<SymbolTable, LoopValues> range = range(loop.range(), header);
        Step step = loop instanceof Statement.Parfor parfor
                ? new ParforStep(unit, parfor, scope, range, expr -> whole(expr, header, "a parfor parameter"))
                : forLoop(loop, scope, range);
        return Densification.hiddenIn(loop, unit, step);
    }

    private Step branch(Statement.If branch, Scope scope, Scope header) {
        Predicate<SymbolTable> condition = condition(branch.condition(), header);
        Step whenTrue = sequence(unit, branch.whenTrue(), scope);
        // An `else if` shares the scopes, since finding its own would go through the rest of the chain at each link.
        Step whenFalse = branch.whenFalse().size() == 1 && branch.whenFalse().get(0) instanceof Statement.If next
                ? unit.machine.located(next.span(), branch(next, scope, header))
                : sequence(unit, branch.whenFalse(), scope);
        return table -> (condition.test(table) ? whenTrue : whenFalse).run(table);
    }

    private Step whileLoop(Statement.While loop, Scope scope, Scope header) {
        Scope inside = scope.inside(loop);
        Predicate<SymbolTable> condition = condition(loop.condition(), inside.withLiveAfter(header.liveAfter()));
        Step body = sequence(unit, loop.body(), inside);
        HotLoop hot = new HotLoop(unit, loop, inside);
        int depth = scope.loops().size();
        return table -> {
            LoopWatcher watcher = table.context.beginSerialLoop(loop.span(), null);
            while (!hot.finishes(table, null) && condition.test(table)) {
                body.run(table);
                table.context.poll();
            }
            table.context.endSerialLoop(watcher);
            table.invariants.forget(depth);
        };
    }

    private Step forLoop(Statement.RangeLoop loop, Scope scope, Function<SymbolTable, LoopValues> range) {
        Scope inside = scope.inside(loop);
        LoopBody body = new LoopBody(unit, loop, inside, sequence(unit, loop.body(), inside), /* compilable= */ true);
        boolean draws = unit.machine.run.effects().of(loop.body()).contains(Effect.DRAWS);
        int depth = scope.loops().size();
        return table -> {
            RangeCursor cursor = new RangeCursor(range.apply(table), draws ? table.context : null);
            LoopWatcher watcher = table.context.beginSerialLoop(loop.span(), cursor);
            body.run(table, cursor);
            table.context.endSerialLoop(watcher);
            table.invariants.forget(depth);
        };
    }

    private Function<SymbolTable, LoopValues> range(Range range, Scope header) {
        Function<SymbolTable, Scalar> from = numeric(range.from(), header, "a loop's bound");
        Function<SymbolTable, Scalar> to = numeric(range.to(), header, "a loop's bound");
        Function<SymbolTable, Scalar> step =
                range.step() == null ? null : numeric(range.step(), header, "a loop's step");
        Span span = Objects.requireNonNullElse(range.step(), range.to()).span();
        return table -> {
            Scalar first = from.apply(table);
            Scalar last = to.apply(table);
            try {
                return range.truncates()
                        ? IterationRange.of(first.asLong(), last.asLong())
                        : LoopValues.ofSequence(first, last, step == null ? null : step.apply(table));
            } catch (ScriptError e) {
                throw e.at(span);
            }
        };
    }

    private ToLongFunction<SymbolTable> whole(Expr expr, Scope header, String role) {
        Function<SymbolTable, Scalar> number = numeric(expr, header, role);
        return table -> number.apply(table).asLong();
    }

    private Function<SymbolTable, Scalar> numeric(Expr expr, Scope header, String role) {
        Node node = headerValue(expr, header);
        return table -> number(node.evaluate(table), expr, role);
    }

    private Predicate<SymbolTable> condition(Expr expr, Scope header) {
        Node node = headerValue(expr, header);
        return table -> {
            Value value = node.evaluate(table);
            return value instanceof BooleanValue truth
                    ? truth.asBoolean()
                    : number(value, expr, "a condition").asBoolean();
        };
    }

    private static Scalar number(Value value, Expr expr, String role) {
        if (value instanceof Scalar scalar && scalar.type().isNumeric()) {
            return scalar;
        }
        throw new ScriptError(
                        role + " must be a number or a boolean, but this is " + value.describe(),
                        value instanceof StringValue
                                ? "compare the string with another, or convert it with as.double"
                                : "use as.scalar for one cell, or an aggregate such as sum or max for many")
                .at(expr.span());
    }

    /** A header that computes on matrices is planned as a block of its own. */
    private Node headerValue(Expr expr, Scope header) {
        boolean[] heavy = {false};
        expr.forEachNode(node -> heavy[0] |= node instanceof Expr.Aggregate || node instanceof Expr.Product);
        if (!heavy[0]) {
            return new NodeBuilder(unit).build(expr);
        }
        Set<String> live = new HashSet<>(header.liveAfter());
        live.add(HEADER_VALUE);
        Statement assign = new Statement.Assign(new Target(HEADER_VALUE, null, expr.span()), expr, expr.span());
        Step block = new BasicBlock(unit, List.of(assign), header.withLiveAfter(live));
        int slot = unit.slot(HEADER_VALUE);
        return table -> {
            block.run(table);
            return requireNonNull(table.take(slot));
        };
    }
}
