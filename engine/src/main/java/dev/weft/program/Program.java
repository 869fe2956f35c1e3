package dev.weft.program;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A script with all that it imports.
 *
 * @param functions by a key that is unique across files
 * @param scopes for each source's name, the function key behind each name that {@code eval} may be given there
 */
public record Program(
        List<Statement> body, Map<String, UserFunction> functions, Map<String, Map<String, String>> scopes) {

    /** The key of the scope that every source falls back on. */
    public static final String EVERY_SOURCE = "";

    public UserFunction function(Expr.FunctionCall call) {
        return requireNonNull(functions.get(call.name()), call.name());
    }

    /** The key of the function that {@code name} means in a source, or null. */
    public @Nullable String resolve(Source from, String name) {
        String key = scopes.getOrDefault(from.name(), Map.of()).get(name);
        return key != null ? key : scopes.getOrDefault(EVERY_SOURCE, Map.of()).get(name);
    }
}
