package dev.weft.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.profile.LoopProfile;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.profile.Timeline;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Part;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.loop.task.TaskPartitioner;
import dev.weft.loop.task.TaskSource;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestInbox;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.junit.jupiter.api.Test;

/** The coordinator's protocol, one message at a time, with inboxes for its workers and its merger. */
class CoordinatorTest {
    private record Piece(String name, @Override long bytes) implements Part {
        @Override
        public int output() {
            return 0;
        }
    }

    private static final long MOST_BYTES = 1000;

    private final List<TestInbox<Worker.Command>> workers =
            List.of(TestInbox.create(), TestInbox.create(), TestInbox.create());
    private final TestInbox<Merger.Apply> merger = TestInbox.create();
    private final List<Optional<Failure>> outcomes = new ArrayList<>();

    private final Timeline timeline = new Timeline();
    private CountingJob job;
    private long grain = 1;
    private boolean reruns;
    private boolean rebalances;

    private BehaviorTestKit<Coordinator.Command> start(
            int count, TaskPartitioner partitioner, long iterations, boolean adopts) {
        Schedule schedule = new Schedule(Math.max(1, count), partitioner, 1, Schedule.HandOff.ALWAYS, rebalances);
        TaskSource tasks = new TaskSource(schedule, new Task(0, iterations), grain);
        job = new CountingJob(iterations, grain);
        job.profile = new LoopProfile(() -> 0, timeline);
        job.profile.begin(iterations);
        Coordinator.Team team = new Coordinator.Team() {
            @Override
            public String placeOf(int worker) {
                return "node " + worker;
            }

            @Override
            public Consumer<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
                return workers.get(id).getRef()::tell;
            }

            @Override
            public Consumer<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
                return merger.getRef()::tell;
            }
        };
        Coordinator.Start start = new Coordinator.Start(
                job, schedule, Backlog.of(tasks), count, 0, adopts ? tasks.next() : null, reruns, MOST_BYTES);
        return BehaviorTestKit.create(
                Coordinator.create(start, team, failure -> outcomes.add(Optional.ofNullable(failure))));
    }

    private static Coordinator.Stopped done(int worker, long from, long until, Part... parts) {
        return new Coordinator.Stopped(worker, new Report(from, until, List.of(parts), null));
    }

    private static Coordinator.Stopped failed(int worker, Failure failure) {
        return new Coordinator.Stopped(
                worker, new Report(failure.iteration(), failure.iteration(), List.of(), failure));
    }

    private void expectRun(int worker, long from, long until) {
        workers.get(worker).expectMessage(new Worker.Run(new Task(from, until)));
    }

    private List<String> merged() {
        return merger.getAllReceived().stream()
                .map(apply -> ((Piece) apply.part()).name())
                .toList();
    }

    @Test
    void handsShrinkingTasksToWhoeverComesFree() {
        var coordinator = start(2, TaskPartitioner.FACTORING, 16, false);
        expectRun(0, 0, 4);
        expectRun(1, 4, 8);
        coordinator.run(done(1, 4, 8));
        expectRun(1, 8, 10);
        coordinator.run(done(1, 8, 10));
        expectRun(1, 10, 12);
        assertThat(workers.get(0).hasMessages()).isFalse();
    }

    @Test
    void adoptsTheTaskThatTheCallerIsRunning() {
        var coordinator = start(2, TaskPartitioner.NAIVE, 3, true);
        assertThat(workers.get(0).hasMessages()).isFalse();
        expectRun(1, 1, 2);
        coordinator.run(done(0, 0, 1));
        expectRun(0, 2, 3);
    }

    @Test
    void mergesInIterationOrderAndEndsOnceAllIsMerged() {
        var coordinator = start(2, TaskPartitioner.NAIVE, 2, false);
        coordinator.run(done(1, 1, 2, new Piece("second", 1)));
        assertThat(merged()).isEmpty();
        coordinator.run(new Coordinator.Progressed(0, new Report(0, 0, List.of(new Piece("early", 1)), null)));
        assertThat(merged()).containsExactly("early");
        coordinator.run(done(0, 0, 1, new Piece("first", 1)));
        assertThat(merged()).containsExactly("first", "second");
        for (int part = 0; part < 3; part++) {
            assertThat(outcomes).isEmpty();
            coordinator.run(new Coordinator.Merged(1, null));
        }
        assertThat(outcomes).containsExactly(Optional.empty());
        assertThat(coordinator.isAlive()).isFalse();
    }

    @Test
    void givesALostTaskToAWorkerThatJoinsAndIgnoresTheLostOne() {
        reruns = true;
        var coordinator = start(1, TaskPartitioner.STATIC, 10, false);
        coordinator.run(done(0, 0, 4, new Piece("kept", 1)));
        coordinator.run(new Coordinator.Lost(0, new IllegalStateException()));
        coordinator.run(done(0, 4, 10, new Piece("too late", 1)));
        coordinator.run(new Coordinator.Joined(1));
        expectRun(1, 4, 10);
        coordinator.run(done(1, 4, 10, new Piece("rerun", 1)));
        assertThat(merged()).containsExactly("kept", "rerun");
    }

    @Test
    void failsOnALostTaskThatMayNotRunAgain() {
        var coordinator = start(1, TaskPartitioner.STATIC, 10, false);
        RuntimeException cause = new IllegalStateException();
        coordinator.run(new Coordinator.Lost(0, cause));
        assertThat(outcomes).containsExactly(Optional.of(Failure.error(0, cause)));
    }

    @Test
    void duplicatesAnOverdueTaskAndTakesTheFirstResult() {
        reruns = true;
        var coordinator = start(2, TaskPartitioner.STATIC, 10, false);
        workers.forEach(TestInbox::getAllReceived);
        coordinator.run(done(1, 5, 10));
        coordinator.run(new Coordinator.Tick(LoopWatcher.REPORT_NANOS));
        assertThat(workers).noneMatch(TestInbox::hasMessages);

        coordinator.run(new Coordinator.Tick(10 * LoopWatcher.REPORT_NANOS));
        expectRun(1, 0, 5);
        coordinator.run(done(1, 0, 5));
        workers.get(0).expectMessage(new Worker.Cancel());
        assertThat(outcomes).containsExactly(Optional.empty());
    }

    @Test
    void recordsLostTasksRerunsAndDuplicates() {
        reruns = true;
        var coordinator = start(3, TaskPartitioner.STATIC, 15, false);
        coordinator.run(new Coordinator.Lost(0, new IllegalStateException()));
        coordinator.run(done(1, 5, 10));
        coordinator.run(done(1, 0, 5));
        coordinator.run(new Coordinator.Tick(10 * LoopWatcher.REPORT_NANOS));
        coordinator.run(done(1, 10, 15));
        job.profile.end();

        assertThat(bars(0)).containsExactly("0 FIRST UNUSED");
        assertThat(bars(1)).containsExactly("5 FIRST MERGED", "0 RERUN MERGED", "10 DUPLICATE MERGED");
        assertThat(bars(2)).containsExactly("10 FIRST UNUSED");
        assertThat(job.profile.totals().workers())
                .extracting(worker -> worker.place + ": " + worker.iterations)
                .containsExactly("node 0: 0", "node 1: 15", "node 2: 0");
        assertThat(job.staff).containsExactly(1, 2, 3, 2);
    }

    private Stream<String> bars(int worker) {
        return timeline.bars(worker).stream().map(bar -> bar.from() + " " + bar.attempt() + " " + bar.fate());
    }

    @Test
    void splitsTheRestOfALongTaskAmongIdleWorkersAlongTheGrain() {
        rebalances = true;
        grain = 4;
        var coordinator = start(2, TaskPartitioner.STATIC, 64, false);
        workers.forEach(TestInbox::getAllReceived);
        coordinator.run(done(1, 32, 64));
        workers.get(0).expectMessage(new Worker.Pause());

        coordinator.run(done(0, 0, 4));
        expectRun(0, 4, 16);
        expectRun(1, 16, 32);
    }

    @Test
    void keepsATaskThatPausedWithinAGrainWithItsWorker() {
        rebalances = true;
        grain = 8;
        var coordinator = start(2, TaskPartitioner.STATIC, 32, false);
        workers.forEach(TestInbox::getAllReceived);
        coordinator.run(done(1, 16, 32));
        coordinator.run(done(0, 0, 3));
        expectRun(0, 3, 16);
        assertThat(workers.get(1).hasMessages()).isFalse();
    }

    @Test
    void holdsBackAWorkerThatIsFarAheadButNotTheOneThatItWaitsFor() {
        var coordinator = start(2, TaskPartitioner.STATIC, 20, false);
        expectRun(0, 0, 10);
        expectRun(1, 10, 20);
        coordinator.run(done(1, 10, 15, new Piece("bulky", MOST_BYTES + 1)));
        assertThat(workers.get(1).hasMessages()).isFalse();
        coordinator.run(done(0, 0, 5));
        expectRun(0, 5, 10);
        coordinator.run(done(0, 5, 10));
        assertThat(workers.get(1).hasMessages()).isFalse();
        coordinator.run(new Coordinator.Merged(MOST_BYTES + 1, null));
        expectRun(0, 15, 20);
    }

    @Test
    void cancelsLaterWorkAndReportsTheFirstFailure() {
        var coordinator = start(3, TaskPartitioner.NAIVE, 9, false);
        workers.forEach(TestInbox::getAllReceived);
        Failure first = Failure.error(0, new IllegalStateException("first"));
        coordinator.run(failed(1, Failure.error(1, new IllegalStateException("second"))));
        workers.get(2).expectMessage(new Worker.Cancel());
        assertThat(workers.get(0).hasMessages()).isFalse();
        coordinator.run(done(2, 2, 3, new Piece("too late", 1)));
        assertThat(outcomes).isEmpty();
        coordinator.run(failed(0, first));
        assertThat(outcomes).containsExactly(Optional.of(first));
        assertThat(merged()).isEmpty();
        assertThat(workers).noneMatch(TestInbox::hasMessages);
    }

    @Test
    void aConflictStopsTheRunningIterationAndOutranksItsError() {
        var coordinator = start(1, TaskPartitioner.NAIVE, 2, false);
        expectRun(0, 0, 1);
        Failure conflict = new Failure(0, Failure.Kind.CONFLICT, new IllegalStateException("conflict"));
        coordinator.run(new Coordinator.Progressed(0, new Report(0, 0, List.of(new Piece("accesses", 1)), null)));
        coordinator.run(new Coordinator.Merged(1, conflict));
        workers.get(0).expectMessage(new Worker.Cancel());
        coordinator.run(failed(0, Failure.error(0, new Cancellation.Cancelled())));
        assertThat(outcomes).containsExactly(Optional.of(conflict));
    }
}
