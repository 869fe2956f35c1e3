package dev.weft.analysis.dependency;

import org.jspecify.annotations.Nullable;

/** What a test before the run finds for one variable. */
sealed interface Verdict {
    Verdict PROVEN = new Proven();

    record Proven() implements Verdict {}

    /**
     * Neither proven nor certain.
     *
     * @param awaitsInputs whether values that are known at entry could change this verdict
     * @param dependsOnData whether the accesses depend on what only the iterations compute
     */
    record Undecided(boolean awaitsInputs, boolean dependsOnData) implements Verdict {}

    /** A certain dependency. The cell, if it is known, is as a script would spell it. */
    record Collision(
            Refusals.Access earlier,
            Refusals.Access later,
            @Nullable String cell) implements Verdict {}
}
