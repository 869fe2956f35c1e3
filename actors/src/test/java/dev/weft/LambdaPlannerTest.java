package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.internal.loop.LambdaPlanner;
import java.util.HashMap;
import org.junit.jupiter.api.Test;

class LambdaPlannerTest {
    private final LambdaPlanner planner = new LambdaPlanner(2, new HashMap<>());
    private final LoopWork<Integer> work = Loop.range(0, 1_000).forEach(i -> {});

    @Test
    void leavesTheWorkersToARemoteBackendUnlessTheyWereGiven() {
        assertThat(planner.plan(work.loop, null).workersGiven()).isFalse();
        assertThat(planner.plan(work.partitioner(Partitioner.STATIC).loop, null).workersGiven())
                .isFalse();
        assertThat(planner.plan(work.loop, 5).workersGiven()).isTrue();
    }

    @Test
    void aLoopIsBriefOnlyIfItWasMeasuredToBeAndHasNoWishes() {
        assertThat(planner.planIfBrief(work.loop, null)).isNull();
        planner.measured(work.loop, 5_000_000);
        assertThat(planner.planIfBrief(work.loop, null)).isNotNull();
        assertThat(planner.planIfBrief(work.loop, 2)).isNull();
        assertThat(planner.planIfBrief(work.partitioner(Partitioner.STATIC).loop, null))
                .isNull();
        planner.measured(work.loop, 500_000_000);
        assertThat(planner.planIfBrief(work.loop, null)).isNull();
    }
}
