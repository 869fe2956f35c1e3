package dev.weft.syntax;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What decides the meaning of a call that names no function of the script's own files.
 *
 * @param builtins the names that the library cannot supply, since they mean a built-in
 * @param hostFunctions they hide the library's functions from the script, but not from each other
 */
public record Linking(Library library, Predicate<String> builtins, Set<String> hostFunctions) {}
