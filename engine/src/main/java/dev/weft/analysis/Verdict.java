package dev.weft.analysis;

import org.jspecify.annotations.Nullable;

/** What a test before the run finds for one variable. */
sealed interface Verdict {
    Verdict PROVEN = new Proven();

    record Proven() implements Verdict {}

    /** @param awaitsInputs whether values that are known at entry could change this verdict */
    record Undecided(boolean awaitsInputs, boolean dependsOnData) implements Verdict {}

    /** @param cell as a script would spell it, if it is known */
    record Collision(
            Refusals.Access earlier,
            Refusals.Access later,
            @Nullable String cell) implements Verdict {}
}
