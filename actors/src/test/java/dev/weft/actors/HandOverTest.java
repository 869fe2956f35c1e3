package dev.weft.actors;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.Schedule;
import dev.weft.loop.SoloRun;
import dev.weft.loop.TaskPartitioner;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ThreadBudget;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The real actors, taking a loop over from its caller at every possible moment. */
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

    private HandOver handOver(CountingJob job) {
        Cancellation cancellation = new Cancellation();
        return new HandOver(
                job, SCHEDULE, new SoloRun(job, cancellation), cancellation, budget, Merger.Placement.plain());
    }

    @Test
    void everyIterationCountsOnceWheneverTheCoordinatorArrives() {
        for (int arrival = 0; arrival <= ITERATIONS; arrival++) {
            CountingJob job = new CountingJob(ITERATIONS, 1);
            HandOver handOver = handOver(job);
            long moment = arrival;
            job.body = iteration -> {
                if (iteration == moment) {
                    handOver.passTo(kit::spawn);
                }
            };

            assertThat(handOver.run(task -> {})).isNull();
            assertThat(job.merged)
                    .isEqualTo(LongStream.range(0, ITERATIONS).boxed().toList());
        }
    }

    @Test
    void aLoopFailsIfItsActorSystemStops() {
        CountingJob job = new CountingJob(Long.MAX_VALUE / 2, 1);
        HandOver handOver = handOver(job);
        job.body = iteration -> {
            if (iteration > Long.MAX_VALUE / 16) {
                kit.system().terminate();
            }
        };
        handOver.passTo(kit::spawn);

        assertThat(requireNonNull(handOver.run(task -> {})).cause()).hasMessageContaining("actor system stopped");
    }
}
