package dev.weft.exec.run;

import static java.util.Objects.requireNonNull;

import dev.weft.analysis.binding.Binder;
import dev.weft.data.ListValue;
import dev.weft.program.LibraryNames;
import dev.weft.program.Program;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Source;
import dev.weft.runtime.Spelling;
import dev.weft.syntax.loading.Library;
import java.util.Map;
import java.util.Set;

/** Finds the function that {@code eval} is to call. */
public final class EvalTargets {
    private EvalTargets() {}

    public static UserFunction find(String name, ListValue arguments, Source caller, Run run) {
        Program program = run.program();
        String key = program.resolve(caller, name);
        if (key != null) {
            UserFunction function = program.functions().get(key);
            return function != null
                    ? function
                    : requireNonNull(run.link(key).functions().get(key), key);
        }
        Map<String, UserFunction> entries = LibraryNames.entries(name, program.functions());
        if (entries.isEmpty() && !LibraryNames.isKey(name)) {
            entries = LibraryNames.entries(name, run.link(name).functions());
        }
        UserFunction chosen = null;
        for (Map.Entry<String, UserFunction> entry : entries.entrySet()) {
            if (chosen == null || takesFirst(entry.getKey(), entry.getValue(), arguments)) {
                chosen = entry.getValue();
            }
        }
        if (chosen == null) {
            throw unknown(name, caller, program);
        }
        return chosen;
    }

    private static boolean takesFirst(String prefix, UserFunction entry, ListValue arguments) {
        if (arguments.size() == 0 || entry.parameters().isEmpty()) {
            return false;
        }
        int first = arguments.names().isEmpty()
                ? 0
                : arguments.names().indexOf(entry.parameters().get(0).name());
        return first >= 0
                && LibraryNames.prefixFor(arguments.entries().get(first).type()).equals(prefix);
    }

    private static ScriptError unknown(String name, Source caller, Program program) {
        String problem = "eval found no function named `" + name + "`";
        if (Binder.isNative(name)) {
            return new ScriptError(problem, "eval cannot call a built-in; wrap it in a function of your own");
        }
        Set<String> known = Library.of(program.library()).functionNames();
        known.addAll(program.scopes().getOrDefault(caller.name(), Map.of()).keySet());
        known.addAll(
                program.scopes().getOrDefault(Program.EVERY_SOURCE, Map.of()).keySet());
        return new ScriptError(
                problem,
                Spelling.suggest(
                        name, known, "name one that this file defines or imports, or one of the library (--library)"));
    }
}
