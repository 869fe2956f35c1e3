package dev.weft.analysis.binding;

import static java.util.Objects.requireNonNull;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.Effect;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.data.StringValue;
import dev.weft.program.Argument;
import dev.weft.program.Expr;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.Target;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.loading.Library;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks each call against its declaration, names its arguments and lowers it. */
final class CallBinder {
    private final Program program;
    private final Library library;
    private final Set<String> hostFunctions;
    private final Map<String, Signature> functionSignatures = new HashMap<>();

    CallBinder(Program program, Set<String> hostFunctions, Library library) {
        this.library = library;
        this.hostFunctions = hostFunctions;
        this.program = program;
        for (Map.Entry<String, UserFunction> function : program.functions().entrySet()) {
            functionSignatures.put(function.getKey(), Signature.of(function.getValue()));
        }
    }

    UserFunction function(UserFunction function) {
        return function.map(this::value, this::statements);
    }

    List<Statement> statements(List<Statement> statements) {
        List<Statement> bound = new ArrayList<>(statements.size());
        for (Statement statement : statements) {
            bound.add(statement(statement));
        }
        return List.copyOf(bound);
    }

    private Statement statement(Statement statement) {
        if (statement instanceof Statement.Evaluate bare && bare.call() instanceof Expr.Call call) {
            return new Statement.Evaluate(bind(call, 0), bare.span());
        }
        if (statement instanceof Statement.MultiAssign assignment && assignment.call() instanceof Expr.Call written) {
            Expr call = bind(written, assignment.targets().size());
            List<Target> targets = assignment.targets().stream()
                    .map(target -> target.map(this::value))
                    .toList();
            // A call with one result may have been lowered, and the right side of a MultiAssign has to be a call.
            return targets.size() == 1
                    ? new Statement.Assign(targets.get(0), call, assignment.span())
                    : new Statement.MultiAssign(targets, call, assignment.span());
        }
        return statement.map(this::value, this::statements);
    }

    private Expr value(Expr expr) {
        return expr instanceof Expr.Call call ? bind(call, 1) : expr.mapChildren(this::value);
    }

    /** @param wanted how many of its results are used */
    private Expr bind(Expr.Call call, int wanted) {
        try {
            checkResults(call, wanted);
            return bind(call);
        } catch (ScriptError e) {
            throw e.at(call.span());
        }
    }

    private Expr bind(Expr.Call call) {
        List<Argument> arguments = new ArrayList<>(call.arguments().size());
        for (Argument argument : call.arguments()) {
            arguments.add(new Argument(argument.name(), value(argument.value())));
        }
        if (call instanceof Expr.FunctionCall) {
            Signature signature = requireNonNull(functionSignatures.get(call.name()));
            return new Expr.FunctionCall(call.name(), signature.name(arguments, shownName(call)), call.span());
        }
        if (hostFunctions.contains(call.name())) {
            return hostCall(call, arguments);
        }
        Builtin builtin = builtin(call);
        if (!builtin.variadic() && call.argument("dims") != null) {
            throw new ScriptError("tensors are not supported", "give rows= and cols= instead of dims=");
        }
        if (builtin.variadic() && arguments.size() < builtin.required()) {
            throw new ScriptError(
                    call.name() + " needs at least " + Signature.count(builtin.required(), "argument") + ", but got "
                            + arguments.size(),
                    "pass it what it is to work on");
        }
        List<Argument> named = builtin.variadic()
                ? List.copyOf(arguments)
                : Signature.of(builtin).name(arguments, call.name());
        return builtin.lowering().lower(new Expr.BuiltinCall(builtin.name(), named, call.span()));
    }

    private static Expr hostCall(Expr.Call call, List<Argument> arguments) {
        for (Argument argument : arguments) {
            if (argument.name() != null) {
                throw new ScriptError(
                        call.name() + " is a Java function, and takes its arguments by position",
                        "remove `" + argument.name() + "=`");
            }
        }
        arguments.add(0, new Argument(null, new Expr.Literal(new StringValue(call.name()), call.span())));
        return new Expr.BuiltinCall(Builtins.HOST_CALL, List.copyOf(arguments), call.span());
    }

    private void checkResults(Expr.Call call, int wanted) {
        Builtin builtin = call instanceof Expr.BuiltinCall ? builtin(call) : null;
        int results = builtin != null
                ? builtin.results()
                : program.function((Expr.FunctionCall) call).results().size();
        boolean onlyComputes =
                builtin != null && builtin.effect() != Effect.CALLS && builtin.effect() != Effect.CALLS_HOST;
        if (wanted == 0 && results > 0 && onlyComputes) {
            throw new ScriptError(
                    "the result of " + call.name() + " is not used",
                    "assign it to a variable, or show it with print(...)");
        }
        if (wanted > 0 && results == 0) {
            throw new ScriptError(
                    shownName(call) + " has no result to use",
                    "call it as a statement of its own"
                            + (builtin == null ? ", or declare one with `return (type name)`" : ""));
        }
        if (results < wanted) {
            throw new ScriptError(
                    shownName(call) + " has " + Signature.count(results, "result") + ", too few for " + wanted
                            + " targets",
                    "remove the spare targets");
        }
    }

    private String shownName(Expr.Call call) {
        return call instanceof Expr.FunctionCall function
                ? program.function(function).name()
                : call.name();
    }

    private Builtin builtin(Expr.Call call) {
        Builtin builtin = Builtins.find(hostFunctions.contains(call.name()) ? Builtins.HOST_CALL : call.name());
        if (builtin == null) {
            throw UnknownFunctions.explain(call, program, library);
        }
        return builtin;
    }
}
