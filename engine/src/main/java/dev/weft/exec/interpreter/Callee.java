package dev.weft.exec.interpreter;

import static java.util.Objects.requireNonNull;

import dev.weft.data.ListValue;
import dev.weft.data.Scalar;
import dev.weft.data.Value;
import dev.weft.data.ValueType;
import dev.weft.exec.step.Context;
import dev.weft.exec.step.Evaluator;
import dev.weft.exec.step.Step;
import dev.weft.exec.step.SymbolTable;
import dev.weft.exec.step.Unit;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, ready to be called on one worker. */
public final class Callee {
    private final UserFunction function;
    public final Unit unit;
    private final Step body;
    private final int[] parameterSlots;
    private final int[] resultSlots;
    private final @Nullable Evaluator[] defaults;
    private final String[] parameterRoles;
    private final String[] resultRoles;

    private Callee(UserFunction function, Unit caller) {
        this.function = function;
        this.unit = new Unit(
                caller.worker, caller.loops, function.body(), new HashSet<>(UserFunction.names(function.results())));
        this.body = StepBuilder.body(unit);
        this.parameterSlots = unit.slots(UserFunction.names(function.parameters()));
        this.resultSlots = unit.slots(UserFunction.names(function.results()));
        this.defaults = new Evaluator[parameterSlots.length];
        this.parameterRoles = new String[parameterSlots.length];
        this.resultRoles = new String[resultSlots.length];
        for (int i = 0; i < defaults.length; i++) {
            defaults[i] = new EvaluatorBuilder(unit)
                    .buildOptional(function.parameters().get(i).defaultValue());
            parameterRoles[i] =
                    function.describe("argument", function.parameters().get(i));
        }
        for (int i = 0; i < resultRoles.length; i++) {
            resultRoles[i] = function.describe("result", function.results().get(i));
        }
    }

    /** The copy that belongs to the caller's worker. */
    static Callee of(UserFunction function, Unit caller) {
        return caller.worker.copyOf(function, Callee.class, () -> new Callee(function, caller));
    }

    static int position(UserFunction function, String parameter) {
        List<String> names = UserFunction.names(function.parameters());
        if (!names.contains(parameter)) {
            throw new ScriptError(
                    function.name() + " has no parameter `" + parameter + "`", "its parameters are " + names);
        }
        return names.indexOf(parameter);
    }

    /** Puts the arguments of an {@code eval} in the order of the parameters. A function of one list takes them as they are. */
    @Nullable
    Value[] arrange(ListValue arguments) {
        if (parameterSlots.length == 1
                && function.parameters().get(0).type() == ValueType.LIST
                && defaults[0] == null
                && (arguments.size() != 1 || !(arguments.entries().get(0) instanceof ListValue))) {
            return new Value[] {arguments};
        }
        @Nullable Value[] arranged = new Value[parameterSlots.length];
        if (arguments.size() > arranged.length) {
            throw new ScriptError(
                    function.name() + " takes " + arranged.length + " arguments, but got " + arguments.size(),
                    "its parameters are " + UserFunction.names(function.parameters()));
        }
        for (int i = 0; i < arguments.size(); i++) {
            int position = arguments.names().isEmpty()
                    ? i
                    : position(function, arguments.names().get(i));
            arranged[position] = arguments.entries().get(i);
        }
        return arranged;
    }

    /** @param arguments by parameter, with null for a default */
    Value[] call(@Nullable Value[] arguments, Context context, Span site) {
        SymbolTable table = open(arguments, context, site);
        context.callDepth++;
        try {
            table.enter();
            body.run(table);
            return results(table);
        } catch (ScriptError e) {
            throw e.inCall(function.name(), site);
        } finally {
            context.callDepth--;
            table.leave();
        }
    }

    SymbolTable open(@Nullable Value[] arguments, Context context, Span site) {
        context.poll();
        SymbolTable table = new SymbolTable(unit, context);
        try {
            bind(arguments, table);
        } catch (ScriptError e) {
            // Only a fault in a default has a place of its own.
            throw e.span() == null ? e.at(site) : e.inCall(function.name(), site);
        }
        if (context.callDepth >= Context.DEEPEST_CALL) {
            throw new ScriptError(
                            "calls are nested more than " + Context.DEEPEST_CALL + " deep"
                                    + (context.inParfor
                                            ? ", where a parfor counts as " + Context.CALLS_PER_PARFOR
                                            : ""),
                            "check that the recursion ends, or turn it into a loop")
                    .at(site);
        }
        return table;
    }

    private void bind(@Nullable Value[] arguments, SymbolTable table) {
        for (int i = 0; i < parameterSlots.length; i++) {
            Value value = arguments[i];
            Evaluator fallback = defaults[i];
            if (value == null && fallback == null) {
                throw new ScriptError(parameterRoles[i] + " is missing", "pass it, or give it a default");
            }
            value = value != null ? value : requireNonNull(fallback).evaluate(table);
            table.borrow(
                    parameterSlots[i],
                    convert(value, function.parameters().get(i).type(), parameterRoles[i]));
        }
    }

    public Value[] results(SymbolTable table) {
        Value[] results = new Value[resultSlots.length];
        for (int i = 0; i < results.length; i++) {
            UserFunction.Parameter declared = function.results().get(i);
            try {
                results[i] = convert(table.get(resultSlots[i], declared.span()), declared.type(), resultRoles[i]);
            } catch (ScriptError e) {
                throw e.at(declared.span());
            }
        }
        return results;
    }

    /** Gives an argument or a result its declared type. */
    static Value convert(Value value, ValueType type, String role) {
        if (value.type() == type || type == ValueType.ANY) {
            return value;
        }
        if (value instanceof Scalar scalar && type.isScalar()) {
            return scalar.convertTo(type);
        }
        throw new ScriptError(
                role + " must be " + type.withArticle() + ", but is " + value.describe(),
                type == ValueType.LIST
                        ? "wrap it in list(...)"
                        : "convert it with as." + (type.isScalar() ? "scalar" : type));
    }
}
