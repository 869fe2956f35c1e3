package dev.weft.program;

import dev.weft.data.ValueType;
import dev.weft.runtime.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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

    /** Maps its defaults, and then its body. */
    public UserFunction map(UnaryOperator<Expr> defaults, UnaryOperator<List<Statement>> statements) {
        List<Parameter> mapped = new ArrayList<>();
        for (Parameter old : parameters) {
            mapped.add(
                    old.defaultValue == null
                            ? old
                            : new Parameter(old.name, old.type, defaults.apply(old.defaultValue), old.span));
        }
        return new UserFunction(name, List.copyOf(mapped), results, statements.apply(body), span);
    }

    /** Every node of the defaults of its parameters. */
    public List<Expr> defaultNodes() {
        List<Expr> nodes = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter.defaultValue != null) {
                nodes.addAll(parameter.defaultValue.nodes());
            }
        }
        return nodes;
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
