package dev.weft.syntax.loading;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What decides the meaning of a call that names no function of the script's own files.
 *
 * @param builtins the names that the library cannot supply, since they mean a built-in
 * @param pure the built-ins that have no effect, so that a call may be repeated
 * @param hostFunctions they hide the library's functions from the script, but not from each other
 * @param bundle null if imports are looked for on the disk
 */
public record Linking(
        Library library,
        Predicate<String> builtins,
        Predicate<String> pure,
        Set<String> hostFunctions,
        @Nullable Bundle bundle) {
    public Linking(Library library, Predicate<String> builtins, Predicate<String> pure, Set<String> hostFunctions) {
        this(library, builtins, pure, hostFunctions, null);
    }
}
