package dev.weft.analysis.binding;

import dev.weft.builtin.Builtin;
import dev.weft.builtin.catalog.Builtins;
import dev.weft.program.Expr;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.loading.Library;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks a freshly loaded program and ties its calls to their declarations. Every later pass takes its result. */
public final class Binder {
    /** The names that the embedding program gives a script, and the variables that it wants back. */
    public record Host(Set<String> inputs, Set<String> outputs, Set<String> functions) {}

    private Binder() {}

    public static Program bind(Program program) {
        return bind(program, new Host(Set.of(), Set.of(), Set.of()), Library.at(List.of()));
    }

    /**
     * Names the arguments of calls, replaces aliases and lowers the built-ins that are operators.
     *
     * @param library the one that the program was loaded with, whose names errors offer
     * @throws ScriptError for what is wrong whatever the data, even in code that would never run
     */
    public static Program bind(Program program, Host host, Library library) {
        CallBinder calls = new CallBinder(program, host.functions(), library);
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        for (Map.Entry<String, UserFunction> entry : program.functions().entrySet()) {
            try {
                UserFunction written = entry.getValue();
                UserFunction function = written.withBody(
                        ExistenceFlags.lower(written.body(), UserFunction.names(written.parameters())));
                NameCheck.check(function, program);
                functions.put(entry.getKey(), calls.function(function));
            } catch (ScriptError e) {
                throw noteCallers(e, entry.getKey(), program);
            }
        }
        List<Statement> body = ExistenceFlags.lower(program.body(), host.inputs());
        Program bound = program.withCode(calls.statements(body), functions);
        NameCheck.checkBody(body, program, host);
        return bound;
    }

    /** Whether a name means a built-in, supported or not, and so no function of the library. */
    public static boolean isNative(String name) {
        return Builtins.find(name) != null || UnknownFunctions.isUnsupported(name);
    }

    /** Whether a name means a built-in that has no effect. */
    public static boolean isPure(String name) {
        Builtin builtin = Builtins.find(name);
        return builtin != null && builtin.effect() == null;
    }

    /** Leads from a fault in the library back to the user's own call. Functions stand in the order in which they were reached. */
    private static ScriptError noteCallers(ScriptError error, String key, Program program) {
        if (!LibraryNames.isKey(key) || noteCall(error, key, program.body(), program)) {
            return error;
        }
        for (Map.Entry<String, UserFunction> caller : program.functions().entrySet()) {
            if (caller.getKey().equals(key)) {
                break;
            }
            if (noteCall(error, key, caller.getValue().body(), program)) {
                return noteCallers(error, caller.getKey(), program);
            }
        }
        return error;
    }

    private static boolean noteCall(ScriptError error, String key, List<Statement> statements, Program program) {
        for (Expr expr : Statement.nodes(statements)) {
            if (expr instanceof Expr.FunctionCall call && call.name().equals(key)) {
                error.note("needed by this call of " + program.function(call).name(), call.span());
                return true;
            }
        }
        return false;
    }
}
