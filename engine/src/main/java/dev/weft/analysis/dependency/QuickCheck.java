package dev.weft.analysis.dependency;

import dev.weft.data.Value;
import dev.weft.loop.task.IterationRange;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Answers for {@link LoopAnalysis#undecidedAtEntry} where that needs no solver. One thread at a time uses it. */
public final class QuickCheck {
    /** For fewer iterations, checking them as they run costs less than trying for a proof. */
    private static final int LEAST_SOLVED_ITERATIONS = 1000;

    private final IntervalTest[] tests;

    /** The variables that the solver could prove, at best, and never refuse. */
    private final Set<String> leftToTheRun = new LinkedHashSet<>();

    /** @param doubts the test of each variable that is not proven at compile time */
    QuickCheck(Map<String, IntervalTest> doubts) {
        this.tests = doubts.values().toArray(new IntervalTest[0]);
        for (Map.Entry<String, IntervalTest> doubt : doubts.entrySet()) {
            if (doubt.getValue().isBeyondRefusal) {
                leftToTheRun.add(doubt.getKey());
            }
        }
    }

    public boolean proves(IterationRange range, IntFunction<@Nullable Value> variables) {
        for (IntervalTest test : tests) {
            if (!test.proves(range, variables)) {
                return false;
            }
        }
        return true;
    }

    /** The variables that must be tracked while the loop runs, or null if it takes the solver to tell. */
    public @Nullable Set<String> undecided(IterationRange range, IntFunction<@Nullable Value> variables) {
        boolean proven = true;
        for (IntervalTest test : tests) {
            if (!test.proves(range, variables)) {
                proven = false;
                if (!test.isBeyondRefusal || range.count() >= LEAST_SOLVED_ITERATIONS) {
                    return null;
                }
            }
        }
        return proven ? Set.of() : leftToTheRun;
    }
}
