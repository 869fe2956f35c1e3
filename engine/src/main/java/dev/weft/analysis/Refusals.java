package dev.weft.analysis;

import dev.weft.runtime.ScriptError;
import dev.weft.runtime.Span;
import org.jspecify.annotations.Nullable;

/** The errors with which a dependent loop is refused, at whichever moment that happens. */
public final class Refusals {
    private static final String OTHERWISE = "; if the iterations need each other, use for";

    private Refusals() {}

    /** A read or a write, in the iteration whose loop variable has this value. */
    public record Access(Span span, boolean writes, long loopValue) {}

    /**
     * Two iterations touch the same cell, and at least one writes it.
     *
     * @param cell as a script would spell it, such as {@code R[3, 1]}
     */
    public static ScriptError cells(
            String variable, Span loop, String loopVariable, Access earlier, Access later, @Nullable String cell) {
        String place = cell == null ? "the same cell" : cell;
        if (earlier.writes() && later.writes()) {
            return refusal(
                    "an output",
                    variable,
                    loop,
                    loopVariable,
                    earlier,
                    later,
                    place,
                    "give each iteration cells of its own, or combine the values with += or another reduction"
                            + OTHERWISE);
        }
        return earlier.writes()
                ? refusal(
                        "a flow",
                        variable,
                        loop,
                        loopVariable,
                        earlier,
                        later,
                        place,
                        "to read the values from before the loop, copy " + variable + " first and read the copy"
                                + OTHERWISE)
                : refusal(
                        "an anti",
                        variable,
                        loop,
                        loopVariable,
                        earlier,
                        later,
                        place,
                        "copy " + variable + " before the loop and read the copy" + OTHERWISE);
    }

    /** An iteration reads the value that an earlier one gave to a variable. */
    public static ScriptError carried(String variable, Span loop, String loopVariable, Access write, Access read) {
        return refusal(
                "a flow",
                variable,
                loop,
                loopVariable,
                write,
                read,
                variable,
                "assign " + variable
                        + " in each iteration before reading it, or only update it with one operator, as in " + variable
                        + " += x" + OTHERWISE);
    }

    private static ScriptError refusal(
            String kind,
            String variable,
            Span loop,
            String loopVariable,
            Access earlier,
            Access later,
            String place,
            String advice) {
        String first = describe(loopVariable, earlier);
        String second = describe(loopVariable, later);
        return new ScriptError(
                        "this parfor has " + kind + " dependency on " + variable + ": " + first + " " + place
                                + ", then " + second + " it",
                        advice)
                .at(loop)
                .note(first + " here", earlier.span())
                .note(second + " here", later.span());
    }

    private static String describe(String loopVariable, Access access) {
        return "iteration " + loopVariable + " = " + access.loopValue() + (access.writes() ? " writes" : " reads");
    }
}
