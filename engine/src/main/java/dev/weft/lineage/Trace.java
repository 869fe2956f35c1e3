package dev.weft.lineage;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to compute one value again. docs/lineage.md describes its text.
 *
 * @param engine the version of Weft that made it, if that is known
 * @param seed null if none was given and nothing here draws
 * @param library the hash of the library, if {@code eval} could call any function of it
 * @param listings the script comes first
 * @param evalDraws whether a loop with an {@code eval} takes a key from the random stream. Functions that the value does
 *     not depend on decide that too
 */
public record Trace(
        @Nullable String engine,
        Result result,
        @Nullable Long seed,
        Map<String, String> arguments,
        List<Input> inputs,
        List<InputGroup> groups,
        @Nullable String library,
        Outside outside,
        List<Listing> listings,
        List<Step> steps,
        boolean evalDraws) {
    /** Ends the name of the trace beside a file. */
    public static final String EXTENSION = ".lineage";

    /**
     * @param name of the file, or what kind of value {@code lineage} was given
     * @param call which call of {@code lineage} in the last step, from 1; 0 for a file
     */
    public record Result(String name, long call, String hash) {
        public boolean isFile() {
            return call == 0;
        }
    }

    /** A file or a folder of parts. */
    public record Input(String name, String hash, @Nullable String sidecarHash) {}

    /**
     * What the value depends on and a trace cannot hold.
     *
     * @param hostInputs the hash of each, by name
     */
    public record Outside(boolean readsClock, Map<String, String> hostInputs, Set<String> hostFunctions) {}

    /**
     * Some lines of one file.
     *
     * @param name of the script, or its path within the library
     * @param imports the name of the script behind each alias; none of the library
     */
    public record Listing(
            String name, boolean inLibrary, Map<String, String> imports, NavigableMap<Integer, String> lines) {
        /** With every line in its old place, so that errors point to the right ones. */
        public String text() {
            StringBuilder text = new StringBuilder();
            int line = 1;
            for (Map.Entry<Integer, String> entry : lines.entrySet()) {
                text.append("\n".repeat(entry.getKey() - line)).append(entry.getValue());
                line = entry.getKey();
            }
            return text.toString();
        }
    }

    /**
     * Top-level statements that were planned together, and what the statements that are left out did to them.
     *
     * @param draws how far the script's random stream had come, if they draw from it
     * @param live those of their variables that the script went on to read
     */
    public record Step(int statements, long draws, Set<String> live) {}

    Trace withResult(Result other) {
        return new Trace(engine, other, seed, arguments, inputs, groups, library, outside, listings, steps, evalDraws);
    }
}
