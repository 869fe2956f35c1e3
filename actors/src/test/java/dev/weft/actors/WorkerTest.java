package dev.weft.actors;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.loop.WorkerSlot;
import dev.weft.loop.profile.LoopWatcher;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestInbox;
import org.junit.jupiter.api.Test;

class WorkerTest {
    private static final Task TASK = new Task(3, 6);

    private final TestInbox<Coordinator.Command> coordinator = TestInbox.create();
    private final Deque<Runnable> computing = new ArrayDeque<>();
    private final CountingJob job = new CountingJob(9, 1);
    private int opened;
    private long nanos;

    private BehaviorTestKit<Worker.Command> worker(WorkerSlot.Reporting reporting) {
        WorkerSlot workerSlot = new WorkerSlot(
                own -> {
                    opened++;
                    return job.openRunner(7, own);
                },
                new Cancellation(),
                reporting,
                () -> nanos);
        return BehaviorTestKit.create(Worker.asActor(Worker.obeying(
                7,
                workerSlot,
                (task, work, stopped) -> computing.add(() -> stopped.accept(work.get())),
                coordinator.getRef()::tell)));
    }

    private Report compute() {
        computing.remove().run();
        return ((Coordinator.Stopped) coordinator.receiveMessage()).report();
    }

    @Test
    void computesElsewhereAndKeepsItsRunner() {
        var worker = worker(WorkerSlot.Reporting.WHEN_FULL);
        worker.run(new Worker.Run(TASK));
        assertThat(coordinator.hasMessages()).isFalse();
        assertThat(compute().until()).isEqualTo(6);

        worker.run(new Worker.Run(new Task(6, 9)));
        assertThat(compute().until()).isEqualTo(9);
        assertThat(opened).isEqualTo(1);
    }

    @Test
    void aCancellationEndsOneTaskAndTheNextGetsANewRunner() {
        var worker = worker(WorkerSlot.Reporting.WHEN_FULL);
        worker.run(new Worker.Run(TASK));
        worker.run(new Worker.Cancel());
        assertThat(requireNonNull(compute().failure()).cause()).isInstanceOf(Cancellation.Cancelled.class);

        worker.run(new Worker.Run(TASK));
        assertThat(compute().failure()).isNull();
        assertThat(opened).isEqualTo(2);
    }

    @Test
    void pausesWhenAskedOnlyIfTheTaskIsSlow() {
        var worker = worker(WorkerSlot.Reporting.WHEN_FULL);
        worker.run(new Worker.Run(TASK));
        worker.run(new Worker.Pause());
        assertThat(compute().until()).isEqualTo(6);

        job.body = iteration -> nanos += 5_000_000;
        worker.run(new Worker.Run(TASK));
        worker.run(new Worker.Pause());
        assertThat(compute().until()).isEqualTo(4);
    }

    @Test
    void reportsOftenIfItMayBeLost() {
        job.body = iteration -> nanos += LoopWatcher.REPORT_NANOS / 2;
        worker(WorkerSlot.Reporting.FOR_RERUNS).run(new Worker.Run(TASK));
        assertThat(compute().until()).isEqualTo(5);
    }

    @Test
    void reportsEvenAFatalErrorAsAFailure() {
        StackOverflowError fatal = new StackOverflowError();
        job.body = iteration -> {
            throw fatal;
        };
        worker(WorkerSlot.Reporting.WHEN_FULL).run(new Worker.Run(TASK));
        assertThat(compute()).isEqualTo(Report.failed(3, fatal));
    }
}
