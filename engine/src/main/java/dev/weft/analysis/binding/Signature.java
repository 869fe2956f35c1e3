package dev.weft.analysis.binding;

import dev.weft.builtin.Builtin;
import dev.weft.program.Argument;
import dev.weft.program.UserFunction;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The parameters of a function or built-in, against which the arguments of a call are matched. */
final class Signature {
    private final List<String> parameters;
    private final Set<String> known;
    private final List<String> required;

    private Signature(List<String> parameters, List<String> required) {
        this.parameters = parameters;
        this.known = new HashSet<>(parameters);
        this.required = required;
    }

    static Signature of(Builtin builtin) {
        return new Signature(builtin.parameters(), builtin.parameters().subList(0, builtin.required()));
    }

    static Signature of(UserFunction function) {
        List<String> parameters = new ArrayList<>();
        List<String> required = new ArrayList<>();
        for (UserFunction.Parameter parameter : function.parameters()) {
            parameters.add(parameter.name());
            if (parameter.defaultValue() == null) {
                required.add(parameter.name());
            }
        }
        return new Signature(parameters, required);
    }

    /** For messages: "1 result", "2 results". */
    static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The arguments in their written order, each with its parameter's name. */
    List<Argument> name(List<Argument> arguments, String callee) {
        List<Argument> named = Argument.nameAll(arguments, parameters);
        Set<String> given = new HashSet<>();
        for (Argument argument : named) {
            String name = argument.name();
            if (name == null) {
                throw new ScriptError(
                        callee + " takes " + (required.size() < parameters.size() ? "at most " : "")
                                + count(parameters.size(), "argument") + ", but got " + arguments.size(),
                        usage(callee));
            }
            if (!known.contains(name)) {
                throw new ScriptError(
                        callee + " has no parameter `" + name + "`", Spelling.suggest(name, parameters, usage(callee)));
            }
            if (!given.add(name)) {
                throw new ScriptError(callee + " is given `" + name + "` twice", usage(callee));
            }
        }
        for (String parameter : required) {
            if (!given.contains(parameter)) {
                throw new ScriptError(callee + " needs the argument `" + parameter + "`", usage(callee));
            }
        }
        return named;
    }

    private String usage(String callee) {
        Set<String> needed = new HashSet<>(required);
        StringJoiner usage = new StringJoiner(", ", "call it as " + callee + "(", ")");
        for (String parameter : parameters) {
            usage.add(needed.contains(parameter) ? parameter : "[" + parameter + "]");
        }
        return usage.toString();
    }
}
