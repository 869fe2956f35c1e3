package dev.weft.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Task;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Seeded loops under every kind of fault. {@code -Dweft.simulations=10000} runs the full number. */
class FaultsTest {
    private static final int SIMULATIONS = Integer.getInteger("weft.simulations", 500);

    @Test
    void everyIterationCountsOnceAndTheBitsAreThoseWithoutFaults() {
        Map<String, Long> seen = new TreeMap<>();
        for (long seed = 0; seed < SIMULATIONS; seed++) {
            Scenario scenario = new Scenario(seed);
            try {
                SimulationResult result = scenario.simulation.run();
                seen.merge(check(scenario, result), 1L, Long::sum);
                seen.merge("reruns", result.reruns(), Long::sum);
                seen.merge("duplicates", result.duplicates(), Long::sum);
                seen.merge("losses", (long) result.losses(), Long::sum);
                seen.merge("joins", (long) result.joins(), Long::sum);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
        System.out.println(SIMULATIONS + " simulations: " + seen);
        assertThat(seen)
                .hasSize(8)
                .allSatisfy((what, count) -> assertThat(count).as(what).isPositive());
    }

    @Test
    void aSeedAlwaysGivesTheSameRun() {
        for (long seed = 0; seed < 30; seed++) {
            Simulation simulation = new Scenario(seed).simulation;
            SimulationResult first = simulation.run();
            SimulationResult second = simulation.run();
            assertThat(second.timeline()).isEqualTo(first.timeline());
            assertThat(second).hasToString(first.toString());
        }
    }

    @Test
    void theCheckFindsABacklogThatDropsAnIteration() {
        assertThatThrownBy(() -> {
                    for (long seed = 0; seed < 100; seed++) {
                        Scenario scenario = new Scenario(seed);
                        check(scenario, scenario.simulation.run(Forgetful::new));
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("merge counts");
    }

    /** Loses the last iteration of each task that comes back. */
    private record Forgetful(Backlog real) implements Backlog {
        @Override
        public long position() {
            return real.position();
        }

        @Override
        public @Nullable Task take(int worker, long limit) {
            return real.take(worker, limit);
        }

        @Override
        public void putBack(Task task) {
            real.putBack(new Task(task.from(), Math.max(task.from() + 1, task.until() - 1)));
        }
    }

    /** Returns how the loop ended. */
    private static String check(Scenario scenario, SimulationResult result) {
        checkTimeline(scenario, result);
        SimulationResult.Failure failure = result.failure().orElse(null);
        checkMerged(scenario, result, failure == null ? scenario.iterations : (int) failure.iteration());
        if (failure == null) {
            assertThat(scenario.failing).isEmpty();
            if (scenario.sums) {
                SimulationResult alone = Simulation.of(scenario.iterations)
                        .workers(1)
                        .cost(CostProfile.EVEN, Duration.ZERO)
                        .sum(Scenario::value)
                        .run();
                assertThat(result.sum()).isPresent().isEqualTo(alone.sum());
            }
            return "loops finished";
        }
        assertThat(result.sum()).isEmpty();
        if (!(failure.cause() instanceof WorkerLostException)) {
            assertThat(failure.iteration()).isEqualTo(scenario.failing.first());
            assertThat(failure.cause()).hasMessage("iteration " + failure.iteration());
            return "loops failed in the body";
        }
        assertThat(scenario.failing.headSet(failure.iteration())).isEmpty();
        if (failure.cause().getMessage().equals("no worker is left")) {
            assertThat(scenario.hasSurvivor).isFalse();
            return "loops without workers";
        }
        assertThat(scenario.repeatable).isFalse();
        return "loops that could not rerun";
    }

    /** All before the end is merged once, and nothing after it. */
    private static void checkMerged(Scenario scenario, SimulationResult result, int end) {
        int[] counts = new int[scenario.iterations];
        Arrays.fill(counts, 0, end, 1);
        assertThat(Arrays.mismatch(result.mergeCounts(), counts))
                .as("first of the wrong merge counts")
                .isEqualTo(-1);
        double[] values = new double[scenario.iterations];
        Arrays.setAll(values, i -> i < end ? Scenario.value(i) : Double.NaN);
        assertThat(Arrays.mismatch(result.values(), values))
                .as("first wrong value")
                .isEqualTo(-1);
    }

    private static void checkTimeline(Scenario scenario, SimulationResult result) {
        BitSet started = new BitSet();
        TaskSpan previous = null;
        for (TaskSpan span : result.timeline()) {
            if (previous != null && previous.worker() == span.worker()) {
                assertThat(span.startNanos()).as("one task at a time").isGreaterThanOrEqualTo(previous.endNanos());
            }
            if (!scenario.repeatable) {
                assertThat(started.get((int) span.from(), (int) span.until()).isEmpty())
                        .as("run once")
                        .isTrue();
                started.set((int) span.from(), (int) span.until());
            }
            previous = span;
        }
        assertThat(result.utilisation()).isBetween(0.0, 1.0);
    }
}
