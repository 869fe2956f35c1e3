package dev.weft.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.LoopJob;
import dev.weft.loop.Merge;
import dev.weft.loop.Part;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.SoloRun;
import dev.weft.loop.Task;
import dev.weft.loop.TaskPartitioner;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ThreadBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The real actors, taking a loop over from its caller at every possible moment. */
@Timeout(60)
class HandOverTest {
    private static final int ITERATIONS = 12;

    private record Done(long iteration) implements Part {
        @Override
        public int output() {
            return 0;
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    private final ActorTestKit kit = ActorTestKit.create();
    private final ThreadBudget budget = new ThreadBudget(3);
    private final List<Long> merged = new ArrayList<>();
    private LongConsumer body = iteration -> {};

    @AfterEach
    void stop() {
        kit.shutdownTestKit();
        budget.close();
    }

    private final LoopJob job = new LoopJob() {
        @Override
        public long iterations() {
            return ITERATIONS;
        }

        @Override
        public long grain() {
            return 1;
        }

        @Override
        public List<Merge> merges() {
            return List.of(part -> {
                merged.add(((Done) part).iteration());
                return null;
            });
        }

        @Override
        public TaskRunner openRunner(int worker, Cancellation cancellation) {
            return new TaskRunner() {
                @Override
                public Report run(Task task, Listener listener) {
                    for (long i = task.from(); ; i++) {
                        body.accept(i);
                        Report report = new Report(i, i + 1, List.of(new Done(i)), null);
                        if (report.until() == task.until()) {
                            return report;
                        }
                        listener.interim(report);
                    }
                }

                @Override
                public void close() {}
            };
        }
    };

    @Test
    void everyIterationCountsOnceWheneverTheCoordinatorArrives() {
        Schedule schedule = new Schedule(3, TaskPartitioner.FACTORING, 1, Schedule.HandOff.IF_ROOM);
        for (int arrival = 0; arrival <= ITERATIONS; arrival++) {
            merged.clear();
            Cancellation cancellation = new Cancellation();
            HandOver handOver = new HandOver(job, schedule, new SoloRun(job, cancellation), cancellation, budget);
            long moment = arrival;
            body = iteration -> {
                if (iteration == moment) {
                    handOver.passTo(kit::spawn);
                }
            };
            assertThat(handOver.run(task -> {})).isNull();
            assertThat(merged).isEqualTo(LongStream.range(0, ITERATIONS).boxed().toList());
        }
    }
}
