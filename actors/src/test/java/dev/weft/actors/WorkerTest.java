package dev.weft.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.Failure;
import dev.weft.loop.Report;
import dev.weft.loop.Task;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestInbox;
import org.junit.jupiter.api.Test;

class WorkerTest {
    private static final Task TASK = new Task(3, 5);
    private static final Report INTERIM = new Report(3, 4, List.of(), null);
    private static final Report LAST = new Report(4, 5, List.of(), null);

    private final TestInbox<Coordinator.Command> coordinator = TestInbox.create();
    private final Cancellation cancellation = new Cancellation();
    private final Deque<Runnable> executor = new ArrayDeque<>();

    private BehaviorTestKit<Worker.Command> worker(Supplier<TaskRunner> runner) {
        return BehaviorTestKit.create(
                Worker.create(7, runner, cancellation, new TaskQueue(executor::add), coordinator.getRef()));
    }

    private static TaskRunner reportingTwice() {
        return new TaskRunner() {
            @Override
            public Report run(Task task, Listener listener) {
                assertThat(task).isEqualTo(TASK);
                listener.interim(INTERIM);
                return LAST;
            }

            @Override
            public void close() {}
        };
    }

    @Test
    void computesOnItsExecutorAndReportsInOrder() {
        worker(WorkerTest::reportingTwice).run(new Worker.Run(TASK));
        assertThat(coordinator.hasMessages()).isFalse();
        executor.remove().run();
        assertThat(coordinator.getAllReceived())
                .containsExactly(new Coordinator.Progressed(INTERIM), new Coordinator.Stopped(7, LAST));
    }

    @Test
    void hearsACancellationWhileItsTaskIsUnfinished() {
        var worker = worker(WorkerTest::reportingTwice);
        worker.run(new Worker.Run(TASK));
        assertThat(cancellation.isCancelled()).isFalse();
        worker.run(new Worker.Cancel());
        assertThat(cancellation.isCancelled()).isTrue();
    }

    @Test
    void reportsEvenAFatalErrorAsAFailure() {
        StackOverflowError fatal = new StackOverflowError();
        worker(() -> {
                    throw fatal;
                })
                .run(new Worker.Run(TASK));
        executor.remove().run();
        coordinator.expectMessage(new Coordinator.Stopped(7, new Report(3, 3, List.of(), Failure.error(3, fatal))));
    }
}
