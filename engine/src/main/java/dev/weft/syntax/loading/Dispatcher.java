package dev.weft.syntax.loading;

import static java.util.Objects.requireNonNull;

import dev.weft.data.StringValue;
import dev.weft.data.ValueType;
import dev.weft.kernel.operator.BinaryOp;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.LibraryNames;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UserFunction;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the function that picks among a library function's entry points by the type of the first argument. */
final class Dispatcher {
    private final String function;
    private final List<Argument> passedOn = new ArrayList<>();

    /** The entry points that have the parameters that the call uses, by prefix. */
    private final Map<String, UserFunction> fitting = new LinkedHashMap<>();

    private final Span span;

    Dispatcher(Expr.Call call, Map<String, UserFunction> entries) {
        this.function = call.name();
        Map.Entry<String, UserFunction> first = entries.entrySet().iterator().next();
        this.span = first.getValue().span();
        for (Argument argument : call.arguments()) {
            String name = argument.name() == null ? "%" + (passedOn.size() + 1) : argument.name();
            passedOn.add(new Argument(argument.name(), new Expr.Variable(name, span)));
        }
        for (Map.Entry<String, UserFunction> entry : entries.entrySet()) {
            if (firstArgument(entry.getValue()) != null) {
                fitting.put(entry.getKey(), entry.getValue());
            }
        }
        if (fitting.isEmpty()) {
            fitting.put(first.getKey(), first.getValue());
        }
    }

    /** The key of the function to call, which is added to the others if there is a choice to make. */
    String target(Map<String, UserFunction> functions) {
        List<String> prefixes = new ArrayList<>(fitting.keySet());
        if (prefixes.size() == 1) {
            return LibraryNames.entryKey(prefixes.get(0), function);
        }
        List<UserFunction.Parameter> parameters = new ArrayList<>();
        for (Argument argument : passedOn) {
            parameters.add(untyped(((Expr.Variable) argument.value()).name()));
        }
        List<UserFunction.Parameter> results = new ArrayList<>();
        for (int i = 0; i < resultCount(); i++) {
            results.add(untyped("%result" + i));
        }
        String key = LibraryNames.entryKey("", function) + UserFunction.names(parameters);
        functions.putIfAbsent(key, new UserFunction(function, parameters, results, choice(prefixes, results), span));
        return key;
    }

    /** The last entry point takes what no other does, and says if the type is wrong. */
    private List<Statement> choice(List<String> prefixes, List<UserFunction.Parameter> results) {
        String prefix = prefixes.get(0);
        List<Target> targets = new ArrayList<>();
        for (UserFunction.Parameter result : results) {
            targets.add(new Target(result.name(), null, span));
        }
        Expr entry = new Expr.FunctionCall(LibraryNames.entryKey(prefix, function), List.copyOf(passedOn), span);
        List<Statement> chosen = List.of(
                targets.isEmpty()
                        ? new Statement.Evaluate(entry, span)
                        : new Statement.MultiAssign(targets, entry, span));
        if (prefixes.size() == 1) {
            return chosen;
        }
        Expr first = requireNonNull(firstArgument(requireNonNull(fitting.get(prefix))));
        Expr test = new Expr.Binary(
                BinaryOp.EQUAL,
                new Expr.BuiltinCall(LibraryNames.PREFIX_BUILTIN, List.of(new Argument(null, first)), span),
                new Expr.Literal(new StringValue(prefix), span),
                span);
        return List.of(new Statement.If(test, chosen, choice(prefixes.subList(1, prefixes.size()), results), span));
    }

    /** What the call gives an entry point's first parameter, or null if it does not fit that entry point. */
    private @Nullable Expr firstArgument(UserFunction entry) {
        List<String> parameters = UserFunction.names(entry.parameters());
        Expr first = null;
        Set<String> given = new HashSet<>();
        for (Argument argument : Argument.nameAll(passedOn, parameters)) {
            String name = argument.name();
            if (name == null || !parameters.contains(name) || !given.add(name)) {
                return null;
            }
            first = name.equals(parameters.get(0)) ? argument.value() : first;
        }
        for (UserFunction.Parameter parameter : entry.parameters()) {
            if (parameter.defaultValue() == null && !given.contains(parameter.name())) {
                return null;
            }
        }
        return first;
    }

    private int resultCount() {
        int count = Integer.MAX_VALUE;
        for (UserFunction entry : fitting.values()) {
            count = Math.min(count, entry.results().size());
        }
        return count;
    }

    private UserFunction.Parameter untyped(String name) {
        return new UserFunction.Parameter(name, ValueType.ANY, null, span);
    }
}
