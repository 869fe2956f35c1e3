package dev.weft.analysis;

import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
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
        return bind(program, new Host(Set.of(), Set.of(), Set.of()));
    }

    /**
     * Names the arguments of calls, replaces aliases and lowers the built-ins that are operators.
     *
     * @throws ScriptError for what is wrong whatever the data, even in code that would never run
     */
    public static Program bind(Program program, Host host) {
        CallBinder calls = new CallBinder(program, host.functions());
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        for (Map.Entry<String, UserFunction> entry : program.functions().entrySet()) {
            NameCheck.check(entry.getValue(), program);
            functions.put(entry.getKey(), calls.function(entry.getValue()));
        }
        List<Statement> body = calls.statements(program.body());
        NameCheck.checkBody(program, host);
        return new Program(body, functions, program.scopes());
    }
}
