package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.Names;
import dev.weft.analysis.SlicedUses;
import dev.weft.builtin.Builtin;
import dev.weft.builtin.CallContext;
import dev.weft.builtin.Invocation;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.DoubleValue;
import dev.weft.data.ListValue;
import dev.weft.data.Value;
import dev.weft.data.matrix.Matrix;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Slices;
import dev.weft.exec.step.StepObserver;
import dev.weft.exec.step.Unit;
import dev.weft.kernel.cellwise.Aggregates;
import dev.weft.kernel.cellwise.Cells;
import dev.weft.kernel.operator.Aggregation;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.kernel.operator.UnaryOp;
import dev.weft.kernel.region.ProductKernel;
import dev.weft.kernel.reorganisation.Marks;
import dev.weft.kernel.reorganisation.Transposes;
import dev.weft.optimize.Masks;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Instruction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns expressions into the evaluators of one unit. */
public final class EvaluatorBuilder implements Expr.Visitor<Evaluator> {
    final Unit unit;

    /** The variables that the statement reads once, and whose values are not needed after it. */
    final Set<String> lastUses;

    private final Map<Expr, Integer> given;

    /** The statement or the operation whose operand is being built. */
    private @Nullable Span enclosing;

    public EvaluatorBuilder(Unit unit) {
        this(unit, Map.of());
    }

    /** @param given the nodes whose values the caller computes itself, each with the slot in which it leaves that */
    public EvaluatorBuilder(Unit unit, Map<Expr, Integer> given) {
        this(unit, Set.of(), given, null);
    }

    EvaluatorBuilder(Unit unit, Set<String> lastUses, Map<Expr, Integer> given, @Nullable Span statement) {
        this.given = given;
        this.enclosing = statement;
        this.unit = unit;
        this.lastUses = lastUses;
    }

    public Evaluator build(Expr expr) {
        if (isGiven(expr)) {
            int slot = requireNonNull(given.get(expr));
            return table -> requireNonNull(table.take(slot));
        }
        Span outer = enclosing;
        enclosing = expr.span();
        Evaluator evaluator = unit.observer.timed(expr, expr.accept(this));
        enclosing = outer;
        // The planner moves operations into later statements, but their time belongs where they were written.
        boolean moved = outer != null && outer.line() != expr.span().line();
        return moved && !StepObserver.isTrivial(expr)
                ? unit.observer.locatedEvaluator(expr.span(), evaluator)
                : evaluator;
    }

    /** An empty map would hash the whole expression for nothing. */
    private boolean isGiven(Expr expr) {
        return !given.isEmpty() && given.containsKey(expr);
    }

    /** As {@link #build}, but a matrix that lies in a file stays there. */
    Evaluator buildAsStored(Expr expr) {
        if (expr instanceof Expr.Variable variable) {
            int slot = unit.slot(variable.name());
            Span span = expr.span();
            return table -> table.asStored(slot, span);
        }
        return build(expr);
    }

    /** For the value of a variable, which may come to lie in a file. */
    Evaluator buildAssigned(Expr expr, String variable) {
        return OutOfCorePolicy.concerns(expr)
                ? unit.observer.timed(expr, allResults((Expr.BuiltinCall) expr, variable))
                : buildAsStored(expr);
    }

    @Nullable
    Evaluator buildOptional(@Nullable Expr expr) {
        return expr == null ? null : build(expr);
    }

    public Operands operands(List<Expr> exprs) {
        Evaluator[] evaluators = new Evaluator[exprs.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = build(exprs.get(i));
        }
        return new Operands(exprs, evaluators, this);
    }

    Operands arguments(Expr.Call call) {
        Evaluator[] evaluators = new Evaluator[call.arguments().size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = argument(call, call.arguments().get(i));
        }
        return new Operands(call.children(), evaluators, this);
    }

    /** Functions and {@code write} take a matrix that lies in a file as it is, and a filter needs only a mask's marks. */
    private Evaluator argument(Expr.Call call, Argument argument) {
        Expr value = argument.value();
        if (call instanceof Expr.FunctionCall || SlicedUses.isWritten(call, argument)) {
            return buildAsStored(value);
        }
        return Masks.selects(call, argument) ? fromMarks(value, Marks::mask, build(value)) : build(value);
    }

    /** Takes a short cut whenever the operand is a variable that holds a mask without cells. */
    private Evaluator fromMarks(Expr operand, Function<Marks, Value> shortCut, Evaluator otherwise) {
        if (!(operand instanceof Expr.Variable variable)) {
            return otherwise;
        }
        int slot = unit.slot(variable.name());
        return table -> {
            Marks marks = table.marks(slot);
            return marks != null ? shortCut.apply(marks) : otherwise.evaluate(table);
        };
    }

    @Override
    public Evaluator literal(Expr.Literal expr) {
        Value value = expr.value();
        return table -> value;
    }

    @Override
    public Evaluator variable(Expr.Variable expr) {
        int slot = unit.slot(expr.name());
        Span span = expr.span();
        return table -> table.get(slot, span);
    }

    @Override
    public Evaluator unary(Expr.Unary expr) {
        Evaluator operand = build(expr.operand());
        UnaryOp op = expr.op();
        return table -> {
            Value value = operand.evaluate(table);
            try {
                return Cells.unary(op, value, table.workspace);
            } catch (ScriptError e) {
                throw e.at(expr.span());
            }
        };
    }

    @Override
    public Evaluator binary(Expr.Binary expr) {
        Evaluator left = build(expr.left());
        Evaluator right = build(expr.right());
        BinaryOp op = expr.op();
        return table -> {
            Value a = left.evaluate(table);
            Value b = right.evaluate(table);
            try {
                return Cells.binary(op, a, b, table.workspace);
            } catch (ScriptError e) {
                throw e.at(expr.span());
            }
        };
    }

    @Override
    public Evaluator select(Expr.Select expr) {
        return operands(expr.children())
                .into(expr.span(), (values, table) -> Cells.select(values[0], values[1], values[2], table.workspace));
    }

    @Override
    public Evaluator aggregate(Expr.Aggregate expr) {
        Aggregation aggregation = expr.aggregation();
        Evaluator general = operands(expr.children())
                .into(expr.span(), (values, table) -> Aggregates.of(aggregation, values[0], table.workspace));
        return Masks.counts(aggregation)
                ? fromMarks(expr.operand(), marks -> new DoubleValue(marks.count), general)
                : general;
    }

    @Override
    public Evaluator transpose(Expr.Transpose expr) {
        return operands(expr.children())
                .into(expr.span(), (values, table) -> Transposes.of(Matrix.operand(values[0], "t"), table.workspace));
    }

    @Override
    public Evaluator product(Expr.Product expr) {
        ProductKernel kernel = new ProductKernel(expr.form());
        return operands(expr.children()).into(expr.span(), (values, table) -> kernel.run(values, table.workspace));
    }

    @Override
    public Evaluator index(Expr.Index expr) {
        Selector selector = new Selector(expr.subscripts(), this, expr.span());
        Span span = expr.span();
        if (expr.target() instanceof Expr.Variable variable) {
            int slot = unit.slot(variable.name());
            return table -> table.slice(slot, selector.select(table.shape(slot, span), table), span);
        }
        Evaluator target = build(expr.target());
        return table -> {
            Value value = target.evaluate(table);
            return Slices.read(value, selector.select(value, table));
        };
    }

    @Override
    public Evaluator builtinCall(Expr.BuiltinCall expr) {
        Evaluator all = allResults(expr, null);
        return Builtins.of(expr).results() <= 1
                ? all
                : table -> ((ListValue) all.evaluate(table)).entries().get(0);
    }

    @Override
    public Evaluator functionCall(Expr.FunctionCall expr) {
        CallSite site = new CallSite(expr, this);
        return table -> CallSite.first(site.call(table));
    }

    /** An evaluator for a call of several results, which yields them in a list. */
    Evaluator results(Expr call) {
        if (call instanceof Expr.FunctionCall function) {
            if (isGiven(call)) {
                return build(call);
            }
            CallSite site = new CallSite(function, this);
            return table -> ListValue.of(Arrays.asList(site.call(table)));
        }
        if (call instanceof Expr.BuiltinCall builtin && Builtins.of(builtin).results() > 1) {
            return allResults(builtin, null);
        }
        Evaluator evaluator = build(call);
        boolean isList = Instruction.PerValue.workOf(call) instanceof Expr.Planned planned
                && planned.instruction() instanceof Instruction.Fused;
        return isList ? evaluator : table -> ListValue.of(List.of(evaluator.evaluate(table)));
    }

    private Evaluator allResults(Expr.BuiltinCall expr, @Nullable String assigned) {
        Builtin builtin = Builtins.of(expr);
        List<@Nullable String> names = new ArrayList<>();
        for (Argument argument : expr.arguments()) {
            names.add(argument.name());
        }
        Span span = expr.span();
        Operands.Callback call = (values, table) -> {
            CallContext context = new BuiltinContext(table, span, assigned);
            return builtin.implementation()
                    .call(new Invocation(builtin.name(), names, Arrays.asList(values), context, span));
        };
        String measured = Names.measuredBy(expr);
        if (measured == null) {
            return arguments(expr).into(span, call);
        }
        int slot = unit.slot(measured);
        return new Operands(table -> table.shape(slot, span)).into(span, call);
    }

    @Override
    public Evaluator planned(Expr.Planned expr) {
        return PlannedEvaluators.build(expr, this, unit);
    }
}
