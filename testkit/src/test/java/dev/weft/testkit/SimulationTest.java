package dev.weft.testkit;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.Partitioner;
import dev.weft.testkit.TaskSpan.Attempt;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final long MS = 1_000_000;

    /** Two tasks of 100 ms, one for each worker. */
    private static Simulation pair() {
        return Simulation.of(2)
                .workers(2)
                .cost(CostProfile.EVEN, ofMillis(100))
                .latency(ofMillis(1))
                .detection(ofMillis(300));
    }

    @Test
    void timeIsLatencyCostAndMerging() {
        SimulationResult result = pair().mergeCost(ofMillis(49)).run();
        assertThat(result.timeline())
                .containsExactly(
                        new TaskSpan(0, 0, 1, MS, 101 * MS, Attempt.FIRST, true),
                        new TaskSpan(1, 1, 2, MS, 101 * MS, Attempt.FIRST, true));
        assertThat(result.makespan()).isEqualTo(ofMillis(200));
        assertThat(result.idealMakespan()).isEqualTo(ofMillis(100));
        assertThat(result.utilisation()).isEqualTo(0.5);
        assertThat(result.tasks()).isEqualTo(2);
        assertThat(result.sum()).isEmpty();
    }

    @Test
    void aDeadWorkersTaskRunsAgainOnceItIsDeclaredLost() {
        SimulationResult result = pair().kill(1, ofMillis(50)).run();
        assertThat(result.timeline())
                .endsWith(
                        new TaskSpan(0, 1, 2, 351 * MS, 451 * MS, Attempt.RERUN, true),
                        new TaskSpan(1, 1, 2, MS, 50 * MS, Attempt.FIRST, false));
        assertThat(result.reruns()).isOne();
        assertThat(result.losses()).isOne();
    }

    @Test
    void aStragglerIsDuplicated() {
        SimulationResult result = pair().slow(1, 1000).run();
        assertThat(result.duplicates()).isOne();
        assertThat(result.makespan()).isEqualTo(ofMillis(1002));
    }

    @Test
    void aShortFreezeOnlyDelays() {
        SimulationResult result = pair().freeze(1, ofMillis(10), ofMillis(150))
                .freeze(1, ofMillis(110), ofMillis(100))
                .run();
        assertThat(result.makespan()).isEqualTo(ofMillis(302));
        assertThat(result.losses()).isZero();
    }

    @Test
    void aWorkerThatWasWronglyDeclaredLostRejoins() {
        SimulationResult result =
                pair().workers(1).freeze(0, ofMillis(10), ofSeconds(1)).run();
        assertThat(result.makespan()).isEqualTo(ofMillis(1214));
        assertThat(List.of(result.losses(), result.joins())).containsExactly(1, 1);
    }

    @Test
    void aLoopWithoutWorkersWaitsForOneThatJoinsOrElseFails() {
        Simulation simulation = pair().kill(0, ofMillis(5)).kill(1, ofMillis(5));
        assertThat(simulation.run().failure().orElseThrow().cause()).hasMessage("no worker is left");
        assertThat(simulation.join(ofDays(300)).run().makespan())
                .isEqualTo(ofDays(300).plusMillis(204));
    }

    @Test
    void aLoopThatIsNotRepeatableFailsRatherThanRerun() {
        SimulationResult result = pair().repeatable(false).kill(1, ofMillis(50)).run();
        assertThat(result.failure().orElseThrow().cause()).hasMessage("worker 1 was lost");
        assertThat(result.mergeCounts()).containsExactly(1, 0);
    }

    @Test
    void rebalancingSharesATaskThatIsTooShortToReportByItself() {
        Simulation simulation =
                Simulation.of(1000).workers(4).latency(Duration.ZERO).cost(i -> i < 100 ? ofMillis(1) : Duration.ZERO);
        assertThat(simulation.run().makespan()).isLessThan(ofMillis(30));
        assertThat(simulation.partitioner(Partitioner.FACTORING).run().makespan())
                .isEqualTo(ofMillis(100));
    }

    @Test
    void factoringOnAThousandWorkersEndsWithinFivePercentOfTheIdeal() {
        Simulation simulation = Simulation.of(1_000_000).workers(1000).cost(CostProfile.RANDOM, ofMillis(1));
        SimulationResult byDefault = simulation.run();
        SimulationResult factoring =
                simulation.partitioner(Partitioner.FACTORING).run();
        for (SimulationResult result : List.of(byDefault, factoring)) {
            long ideal = result.idealMakespan().toNanos();
            assertThat(result.makespan().toNanos()).isBetween(ideal, ideal * 105 / 100);
            assertThat(Arrays.stream(result.mergeCounts()).distinct()).containsExactly(1);
        }
    }

    @Test
    void aSumKeepsNoMoreWorkersBusyThanItsTreeHasLeaves() {
        SimulationResult result =
                Simulation.of(4096).workers(1100).sum(i -> (double) i).run();
        assertThat(result.sum()).hasValue(4095.0 * 4096 / 2);
        assertThat(result.timeline().stream().map(TaskSpan::worker).distinct()).hasSize(1024);
    }

    @ParameterizedTest
    @EnumSource
    void aProfileHasTheGivenMean(CostProfile profile) {
        SimulationResult result =
                Simulation.of(100_000).workers(1).cost(profile, ofMillis(1)).run();
        assertThat(result.idealMakespan().toMillis()).isCloseTo(100_000, withinPercentage(5));
    }

    @Test
    void refusesWhatIsOutOfRange() {
        assertThatIllegalArgumentException().isThrownBy(() -> Simulation.of(0));
        assertThatIllegalArgumentException().isThrownBy(() -> pair().messageLoss(1));
        assertThatIllegalArgumentException().isThrownBy(() -> pair().slow(0, Double.NaN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pair().cost(i -> ofMillis(-1)).run());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pair().kill(2, ofMillis(1)).run())
                .withMessage("the worker of a fault must be from 0 to 1, not 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Simulation.of(5000).cost(i -> ofDays(365)).run())
                .withMessageContaining("100 years");
    }
}
