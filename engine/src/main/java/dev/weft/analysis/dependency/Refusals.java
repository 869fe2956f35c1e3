package dev.weft.analysis.dependency;

import dev.weft.analysis.binding.ExistenceFlags;
import dev.weft.data.Scalar;
import dev.weft.program.Statement;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** The errors with which a dependent loop is refused, at whichever moment that happens. */
public final class Refusals {
    private Refusals() {}

    /** A read or a write, in the iteration whose loop variable has this value. */
    public record Access(Span span, boolean writes, Scalar loopValue) {}

    /**
     * Two iterations touch the same cell, and at least one writes it.
     *
     * @param cell as a script would spell it, such as {@code R[3, 1]}
     */
    public static ScriptError cells(
            String variable, Statement.Parfor loop, Access earlier, Access later, @Nullable String cell) {
        String advice = earlier.writes() && later.writes()
                ? "give each iteration cells of its own, or combine the values with += or another reduction"
                : "to read the values from before the loop, copy " + variable + " first and read the copy";
        return refusal(variable, loop, earlier, later, cell == null ? "the same cell" : cell, advice);
    }

    /** An iteration reads the value that an earlier one gave to a variable. */
    public static ScriptError carried(String variable, Statement.Parfor loop, Access write, Access read) {
        String advice = ExistenceFlags.isFlag(variable)
                ? "ask before the loop, or keep a flag of your own that each iteration sets first"
                : "assign " + variable
                        + " in each iteration before reading it, or only update it with one operator, as in " + variable
                        + " += x; to collect results, make it at its full size first and fill it by subscript";
        return refusal(variable, loop, write, read, variable, advice);
    }

    /** An iteration reads a file that an earlier one wrote. */
    public static ScriptError file(String path, Statement.Parfor loop, Access write, Access read) {
        String advice = "give each iteration files of its own, or read this one before or after the loop";
        return refusal(path, loop, write, read, "the file", advice);
    }

    private static ScriptError refusal(
            String variable, Statement.Parfor loop, Access earlier, Access later, String place, String advice) {
        String kind = !earlier.writes() ? "an anti" : later.writes() ? "an output" : "a flow";
        String first = describe(loop.variable(), earlier);
        String second = describe(loop.variable(), later);
        return new ScriptError(
                        "this parfor has " + kind + " dependency on " + variable + ": " + first + " " + place
                                + ", then " + second + " it",
                        advice + "; if the iterations need each other, use for")
                .at(loop.span())
                .note(first + " here", earlier.span())
                .note(second + " here", later.span());
    }

    private static String describe(String loopVariable, Access access) {
        return "iteration " + loopVariable + " = " + access.loopValue() + (access.writes() ? " writes" : " reads");
    }
}
