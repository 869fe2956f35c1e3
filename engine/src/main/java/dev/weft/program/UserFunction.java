package dev.weft.program;

import dev.weft.data.ValueType;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function written in DML. Its span is its name. */
public record UserFunction(
        String name, List<Parameter> parameters, List<Parameter> results, List<Statement> body, Span span) {

    /** A parameter or a result. A default may use earlier parameters. */
    public record Parameter(
            String name, ValueType type, @Nullable Expr defaultValue, Span span) {}

    public UserFunction withBody(List<Statement> newBody) {
        return new UserFunction(name, parameters, results, newBody, span);
    }

    /** For messages: "the argument `n` of f". */
    public String describe(String role, Parameter parameter) {
        return "the " + role + " `" + parameter.name() + "` of " + name;
    }

    public static List<String> names(List<Parameter> parameters) {
        List<String> names = new ArrayList<>();
        for (Parameter parameter : parameters) {
            names.add(parameter.name());
        }
        return names;
    }
}
