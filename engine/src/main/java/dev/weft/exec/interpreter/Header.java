package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.BooleanValue;
import dev.weft.data.Scalar;
import dev.weft.data.StringValue;
import dev.weft.data.Value;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.LoopValues;
import dev.weft.optimize.Scope;
import dev.weft.program.Expr;
import dev.weft.program.Range;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Evaluates the header of an {@code if} or a loop: its condition, range or parameters. */
public final class Header {
    private static final String HEADER_VALUE = "%header";

    private final Unit unit;
    private final Scope scope;

    public Header(Unit unit, Scope scope) {
        this.unit = unit;
        this.scope = scope;
    }

    public Function<SymbolTable, LoopValues> range(Range range) {
        Function<SymbolTable, Scalar> from = numeric(range.from(), "a loop's bound");
        Function<SymbolTable, Scalar> to = numeric(range.to(), "a loop's bound");
        Function<SymbolTable, Scalar> step = range.step() == null ? null : numeric(range.step(), "a loop's step");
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

    public ToLongFunction<SymbolTable> whole(Expr expr, String role) {
        Function<SymbolTable, Scalar> number = numeric(expr, role);
        return table -> number.apply(table).asLong();
    }

    public Predicate<SymbolTable> condition(Expr expr) {
        Evaluator evaluator = headerValue(expr);
        return table -> {
            Value value = evaluator.evaluate(table);
            return value instanceof BooleanValue truth
                    ? truth.asBoolean()
                    : number(value, expr, "a condition").asBoolean();
        };
    }

    private Function<SymbolTable, Scalar> numeric(Expr expr, String role) {
        Evaluator evaluator = headerValue(expr);
        return table -> number(evaluator.evaluate(table), expr, role);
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
    private Evaluator headerValue(Expr expr) {
        boolean[] heavy = {false};
        expr.forEachNode(node -> heavy[0] |= node instanceof Expr.Aggregate || node instanceof Expr.Product);
        if (!heavy[0]) {
            return new EvaluatorBuilder(unit).build(expr);
        }
        Set<String> live = new HashSet<>(scope.liveAfter());
        live.add(HEADER_VALUE);
        Statement assign = Statement.Assign.of(HEADER_VALUE, expr);
        Step block = new BasicBlock(unit, List.of(assign), scope.withLiveAfter(live));
        int slot = unit.slot(HEADER_VALUE);
        return table -> {
            block.run(table);
            return requireNonNull(table.take(slot));
        };
    }
}
