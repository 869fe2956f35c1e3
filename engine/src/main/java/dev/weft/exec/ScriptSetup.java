package dev.weft.exec;

import dev.weft.runtime.Folders;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What a script is compiled with.
 *
 * @param arguments the text of each {@code $} argument, by its number or name
 * @param inputs the variables that have a value when the script starts
 * @param outputs the variables whose last values a run returns
 */
public record ScriptSetup(
        Path workingDirectory,
        Map<String, String> arguments,
        Folders folders,
        Set<String> inputs,
        Set<String> outputs,
        Map<String, HostFunction> functions) {

    /** For a script that its user runs, and that may reach any file. */
    public static ScriptSetup of(Path workingDirectory, Map<String, String> arguments) {
        return new ScriptSetup(workingDirectory, arguments, Folders.ALL, Set.of(), Set.of(), Map.of());
    }
}
