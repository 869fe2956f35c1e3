package dev.weft.lineage;

import dev.weft.io.file.DataPath;
import dev.weft.runtime.Folders;
import dev.weft.runtime.ScriptError;
import dev.weft.syntax.loading.Library;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** The ways in which a replay can differ from its trace, and what to tell the user. Each check throws {@link ScriptError}. */
public final class Mismatches {
    private static final String RESTORE = "restore it, or run the script again for a new result";

    private Mismatches() {}

    public static void requireNoHost(Trace trace) {
        StringJoiner needs = new StringJoiner(", ");
        trace.outside().hostInputs().keySet().forEach(name -> needs.add("the input " + Quoting.quote(name)));
        trace.outside().hostFunctions().forEach(name -> needs.add("the function " + Quoting.quote(name)));
        if (needs.length() > 0) {
            throw new ScriptError(
                    "the result depends on what a Java program gave the script: " + needs,
                    "run that program again; a trace cannot hold its values or its code");
        }
    }

    /** Names every listed file that has changed. */
    public static void requireSameInputs(Trace trace, Path workingDirectory) {
        StringJoiner changes = new StringJoiner("; ");
        String advice = RESTORE;
        for (Trace.Input input : trace.inputs()) {
            String name = Quoting.quote(input.name());
            Trace.Input now = Hashes.ofFile(new DataPath(name, workingDirectory.resolve(input.name()), Folders.ALL));
            if (now == null) {
                changes.add("the input " + name + " is missing");
                advice = "replay in the folder where the script ran, or restore the input";
            } else if (!now.hash().equals(input.hash())) {
                changes.add("the input " + name + " has changed");
            } else if (!Objects.equals(now.sidecarHash(), input.sidecarHash())) {
                changes.add("the sidecar of the input " + name + " has changed");
            }
        }
        if (changes.length() > 0) {
            throw new ScriptError(changes.toString(), advice);
        }
    }

    public static void requireSameLibrary(Trace trace, Library library) {
        if (trace.library() != null
                && (library.isEmpty() || !Hashes.ofLibrary(library.snapshot()).equals(trace.library()))) {
            throw new ScriptError(
                    library.isEmpty()
                            ? "the trace needs the library, as its eval can call any function of that"
                            : "the library has changed",
                    "give the one that the script ran with: " + Library.HOW_TO_NAME);
        }
    }

    /** @param found the files of each group, as the replay has read them */
    public static void requireSameGroups(Trace trace, Map<InputGroup, Collection<Trace.Input>> found) {
        for (InputGroup group : trace.groups()) {
            if (found.containsKey(group)) {
                continue;
            }
            for (Collection<Trace.Input> files : found.values()) {
                String changed = files.size() == group.files() ? group.changedAmong(files) : null;
                if (changed != null) {
                    throw new ScriptError("the input " + Quoting.quote(changed) + " has changed", RESTORE);
                }
            }
            throw new ScriptError(
                    "some of the " + group.files() + " inputs " + Quoting.quote(group.pattern()) + " have changed",
                    "restore them, or run the script again for a new result");
        }
    }

    /** Adds to the failure of a replay what may have caused it. */
    public static ScriptError explain(ScriptError failure, Trace trace) {
        for (InputGroup group : trace.groups()) {
            failure.note("one of the inputs " + Quoting.quote(group.pattern()) + " may have changed", null);
        }
        return failure;
    }

    public static ScriptError otherResult(Trace trace) {
        String problem = "the inputs are the same, but the result is not";
        if (trace.outside().readsClock()) {
            return new ScriptError(
                    problem + ": the script reads the clock",
                    "keep time() out of the result; for a seed, leave it to Weft or pass it as an argument");
        }
        return new ScriptError(
                problem,
                "use the trace as it was written, on the same kind of processor and JVM and with the same version of Weft"
                        + (trace.engine() == null ? "" : ", " + Quoting.quote(trace.engine())));
    }
}
