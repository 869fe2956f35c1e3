package dev.weft.actors;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.SoloRun;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real actors, and their stand-in, taking a loop over from its caller at every possible point. */
@Timeout(60)
class HandOverTest {
    private static final int ITERATIONS = 12;
    private static final Schedule SCHEDULE = new Schedule(3, TaskPartitioner.FACTORING, 1, Schedule.HandOff.IF_ROOM);

    private final ActorTestKit kit = ActorTestKit.create();
    private final ThreadBudget budget = new ThreadBudget(3);

    @AfterEach
    void stop() {
        kit.shutdownTestKit();
        budget.close();
    }

    private @Nullable Failure run(CountingJob job, long alone, boolean onActors) {
        Cancellation cancellation = new Cancellation();
        SoloRun solo = new SoloRun(job, cancellation);
        solo.advance(new Task(0, alone), () -> false);
        LocalTeam local =
                new LocalTeam(job, solo.workerSlot(), cancellation, budget.newWorkQueue(), Merger.Placement.plain());
        return HandOver.run(
                local,
                SCHEDULE,
                solo,
                onActors
                        ? (start, team, outcome) -> kit.spawn(Coordinator.create(start, team, outcome))::tell
                        : (start, team, outcome) -> DirectCoordinator.start(start, team, outcome, null));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyIterationCountsOnce(boolean onActors) {
        for (int alone = 0; alone < ITERATIONS; alone++) {
            CountingJob job = new CountingJob(ITERATIONS, 1);

            assertThat(run(job, alone, onActors)).isNull();
            assertThat(job.merged)
                    .isEqualTo(LongStream.range(0, ITERATIONS).boxed().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFirstFailureEndsALoopThatWouldNotEnd(boolean onActors) {
        CountingJob job = new CountingJob(Long.MAX_VALUE / 2, 1);
        job.body = iteration -> assertThat(iteration).isNotEqualTo(5000);

        assertThat(requireNonNull(run(job, 0, onActors)).cause()).hasMessageContaining("5000");
    }

    @Test
    void aLoopFailsIfItsActorSystemStops() {
        CountingJob job = new CountingJob(Long.MAX_VALUE / 2, 1);

        job.body = iteration -> {
            if (iteration > Long.MAX_VALUE / 16) {
                kit.system().terminate();
            }
        };

        assertThat(requireNonNull(run(job, 0, true)).cause()).hasMessageContaining("actor system stopped");
    }
}
