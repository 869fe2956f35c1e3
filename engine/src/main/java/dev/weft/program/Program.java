package dev.weft.program;

import static java.util.Objects.requireNonNull;

import dev.weft.runtime.Source;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A script with all that it imports.
 *
 * @param functions by a key that is unique across files
 * @param scopes for each source's name, the function key behind each name that {@code eval} may be given there
 * @param library if {@code eval} may be given a computed name, the text of all that it could reach in the library, by
 *     path; so the program needs nothing else wherever it runs
 */
public record Program(
        List<Statement> body,
        Map<String, UserFunction> functions,
        Map<String, Map<String, String>> scopes,
        Map<String, Source> library) {

    /** The key of the scope that every source falls back on. */
    public static final String EVERY_SOURCE = "";

    public UserFunction function(Expr.FunctionCall call) {
        return requireNonNull(functions.get(call.name()), call.name());
    }

    /** Whether it has the function with this key, or the library's function with this plain name. */
    public boolean has(String keyOrName) {
        return LibraryNames.isKey(keyOrName)
                ? functions.containsKey(keyOrName)
                : !LibraryNames.entries(keyOrName, functions).isEmpty();
    }

    public Program withCode(List<Statement> newBody, Map<String, UserFunction> newFunctions) {
        return new Program(newBody, newFunctions, scopes, library);
    }

    /** This program, and the functions of another that it lacks. */
    public Program with(Program other) {
        Map<String, UserFunction> allFunctions = new LinkedHashMap<>(functions);
        other.functions.forEach(allFunctions::putIfAbsent);
        Map<String, Map<String, String>> allScopes = new HashMap<>(other.scopes);
        allScopes.putAll(scopes);
        return new Program(body, allFunctions, Map.copyOf(allScopes), library);
    }

    /** The key of the function that {@code name} means in a source, or null. One of the library may not be linked yet. */
    public @Nullable String resolve(Source from, String name) {
        return resolve(scopes, from, name);
    }

    public static @Nullable String resolve(Map<String, Map<String, String>> scopes, Source from, String name) {
        String own = scopes.getOrDefault(from.name(), Map.of()).get(name);
        String shared = scopes.getOrDefault(EVERY_SOURCE, Map.of()).get(name);
        // A script that hands the library a name means its own function, not a subroutine that it has never seen.
        return own == null || (shared != null && LibraryNames.isKey(own)) ? shared : own;
    }
}
