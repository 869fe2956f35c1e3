package dev.weft.analysis;

import dev.weft.program.Program;
import dev.weft.program.Statement;
import dev.weft.program.UserFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks a freshly loaded program and ties its calls to their declarations. Every later pass takes its result. */
public final class Binder {
    private Binder() {}

    /**
     * Names the arguments of calls, replaces aliases and lowers the built-ins that are operators.
     *
     * @throws ScriptError for what is wrong whatever the data, even in code that would never run
     */
    public static Program bind(Program program) {
        CallBinder calls = new CallBinder(program);
        Map<String, UserFunction> functions = new LinkedHashMap<>();
        for (Map.Entry<String, UserFunction> entry : program.functions().entrySet()) {
            NameCheck.check(entry.getValue(), program);
            functions.put(entry.getKey(), calls.function(entry.getValue()));
        }
        List<Statement> body = calls.statements(program.body());
        NameCheck.checkBody(program);
        return new Program(body, functions, program.scopes());
    }
}
