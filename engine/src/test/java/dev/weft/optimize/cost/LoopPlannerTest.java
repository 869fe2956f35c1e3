package dev.weft.optimize.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.analysis.Effects;
import dev.weft.data.IntValue;
import dev.weft.loop.task.IterationRange;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.optimize.Plans;
import dev.weft.program.ParforOptions;
import dev.weft.program.Program;
import dev.weft.program.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoopPlannerTest {
    private static final long MEGABYTE = 1_000_000;
    private static final String HEAVY = "{ M = rand(rows=k, cols=1000); r = sum(M) }";

    private static LoopPlan plan(String options, String body, long par, long memoryBytes, double measuredNanos) {
        return plan(options, body, new LoopPlanner.Given(par, 0), memoryBytes, measuredNanos);
    }

    private static LoopPlan plan(
            String options, String body, LoopPlanner.Given given, long memoryBytes, double measuredNanos) {
        Program program = Plans.program("parfor (i in 1:1000" + options + ") " + body);
        return new LoopPlanner(
                        program,
                        new Effects(program),
                        (Statement.Parfor) program.body().get(0),
                        List.of("k"))
                .plan(
                        given,
                        new LoopPlanner.Situation(1000, 8, memoryBytes, false, false, measuredNanos),
                        new LoopPlanner.Arrangement(
                                Placement.of(ParforOptions.Mode.LOCAL, "the default"), List.of(), List.of()),
                        IterationRange.of(1, 1000),
                        input -> new IntValue(10_000));
    }

    @Test
    void usesEveryThreadWhenMemoryAllows() {
        assertThat(plan("", HEAVY, 0, 1000 * MEGABYTE, -1).schedule())
                .isEqualTo(
                        new Schedule(8, TaskPartitioner.FACTORING, 1, Schedule.HandOff.IF_ROOM, true, false, false, 1));
    }

    @Test
    void aLoopIsLongIfEachThreadHasFiveSecondsOfWork() {
        assertThat(plan("", "r = i", 0, MEGABYTE, 39e6).schedule().isLong()).isFalse();
        assertThat(plan("", "r = i", 0, MEGABYTE, 40e6).schedule().isLong()).isTrue();
        assertThat(plan("", "r = i", 100, MEGABYTE, 40e6).schedule().isLong()).isTrue();
        assertThat(plan("", "r = i", 0, MEGABYTE, -1).schedule().isLong()).isFalse();
        String longer = "{ r = 0; for (j in 1:100) r = r + sum(rand(rows=k, cols=1000)) }";
        assertThat(plan("", longer, 0, 1000 * MEGABYTE, -1).schedule().isLong()).isTrue();
    }

    @Test
    void usesNoMoreWorkersThanFitAndSaysWhy() {
        LoopPlan plan = plan("", HEAVY, 0, 250 * MEGABYTE, -1);
        assertThat(plan.schedule().workers()).isEqualTo(3);
        assertThat(plan.explanation().get()).contains("no more fit in memory").contains("76.3 MB");
    }

    @Test
    void seesTheMemoryOfCallsAndOfTheLargestIteration() {
        String body = "r = f(10 * i) f = function(int n) return (double s) { s = sum(rand(rows=n, cols=1000)) }";
        assertThat(plan("", body, 0, 170 * MEGABYTE, -1).schedule().workers()).isEqualTo(2);
    }

    @Test
    void whatIsGivenBinds() {
        assertThat(plan(", taskpartitioner=STATIC", "r = i", 5, MEGABYTE, 1).schedule())
                .isEqualTo(new Schedule(5, TaskPartitioner.STATIC, 1, Schedule.HandOff.ALWAYS));
        assertThat(plan("", HEAVY, 5, MEGABYTE, -1).schedule().workers()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(ParforOptions.Optimizer.class)
    void whatIsGivenBindsUnderEveryOptimiser(ParforOptions.Optimizer optimizer) {
        String opt = ", opt=" + optimizer;
        LoopPlanner.Given given = new LoopPlanner.Given(5, 7);
        for (String body : List.of("r = i", HEAVY)) {
            assertThat(plan(opt, body, given, MEGABYTE, 1).schedule())
                    .isEqualTo(new Schedule(5, TaskPartitioner.FIXED, 7, Schedule.HandOff.ALWAYS));
            for (TaskPartitioner partitioner : TaskPartitioner.values()) {
                assertThat(plan(opt + ", taskpartitioner=" + partitioner, body, given, MEGABYTE, 1)
                                .schedule())
                        .isEqualTo(new Schedule(5, partitioner, 7, Schedule.HandOff.ALWAYS));
            }
        }
    }

    @Test
    void noOptimiserMeansTheDefaults() {
        assertThat(plan(", opt=NONE", HEAVY, 0, MEGABYTE, 10_000).schedule())
                .isEqualTo(new Schedule(
                        8, TaskPartitioner.FACTORING, 1, Schedule.HandOff.IF_ROOM, false, false, false, 1));
    }

    @Test
    void aCheapLoopStaysOnTheCaller() {
        assertThat(plan("", "r = i", 0, MEGABYTE, -1).schedule().handOff()).isEqualTo(Schedule.HandOff.IF_SLOW);
    }

    @Test
    void onlyTheHeuristicOptimiserCountsWorkersByTime() {
        assertThat(plan(", opt=HEURISTIC", "r = i", 0, MEGABYTE, 1000)
                        .schedule()
                        .workers())
                .isEqualTo(3);
        assertThat(plan(", opt=CONSTRAINED", "r = i", 0, MEGABYTE, 1000)
                        .schedule()
                        .workers())
                .isEqualTo(8);
    }
}
