package dev.weft.exec.run;

import dev.weft.runtime.Folders;
import dev.weft.syntax.loading.Library;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a script is compiled with.
 *
 * @param arguments the text of each {@code $} argument, by its number or name
 * @param inputs the variables that have a value when the script starts
 * @param outputs the variables whose last values a run returns
 * @param library the jars and folders of functions written in DML, which are read whatever {@code folders} grants
 */
public record ScriptSetup(
        Path workingDirectory,
        Map<String, String> arguments,
        Folders folders,
        Set<String> inputs,
        Set<String> outputs,
        Map<String, HostFunction> functions,
        List<Path> library) {

    /** For a script that its user runs, and that may reach any file. */
    public static ScriptSetup of(Path workingDirectory, Map<String, String> arguments) {
        return new ScriptSetup(workingDirectory, arguments, Folders.ALL, Set.of(), Set.of(), Map.of(), List.of());
    }

    /** With these as its library or, if there are none, with {@code $SYSTEMDS_ROOT}. */
    public ScriptSetup withLibrary(List<Path> places) {
        return new ScriptSetup(
                workingDirectory, arguments, folders, inputs, outputs, functions, Library.orInstalled(places));
    }
}
