package dev.weft.actors;

import dev.weft.loop.Failure;
import dev.weft.loop.Report;
import dev.weft.loop.Task;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Owns one private copy of a loop's body and runs the tasks that it is given.
 *
 * <p>It computes on an executor, never in the actor, so it hears a cancellation while a task is running.
 */
final class Worker {
    sealed interface Command {}

    record Run(Task task) implements Command {}

    /** Nothing that this worker computes from now on is wanted. A running task still reports that it stopped. */
    record Cancel() implements Command {}

    private final int id;
    private final Supplier<TaskRunner> runner;
    private final Cancellation cancellation;
    private final TaskQueue compute;
    private final ActorRef<Coordinator.Command> coordinator;

    private Worker(
            int id,
            Supplier<TaskRunner> runner,
            Cancellation cancellation,
            TaskQueue compute,
            ActorRef<Coordinator.Command> coordinator) {
        this.id = id;
        this.runner = runner;
        this.cancellation = cancellation;
        this.compute = compute;
        this.coordinator = coordinator;
    }

    /** {@code runner} is asked on the executor, and gives the same runner each time. */
    static Behavior<Command> create(
            int id,
            Supplier<TaskRunner> runner,
            Cancellation cancellation,
            TaskQueue compute,
            ActorRef<Coordinator.Command> coordinator) {
        return Behaviors.receiveMessage(new Worker(id, runner, cancellation, compute, coordinator)::onCommand);
    }

    private Behavior<Command> onCommand(Command command) {
        if (command instanceof Run run) {
            compute.add(run.task(), () -> coordinator.tell(new Coordinator.Stopped(id, attempt(run.task()))));
        } else {
            cancellation.cancel();
        }
        return Behaviors.same();
    }

    private Report attempt(Task task) {
        TaskRunner.Listener listener = new TaskRunner.Listener() {
            @Override
            public void interim(Report report) {
                coordinator.tell(new Coordinator.Progressed(report));
            }

            @Override
            public void mayBeStuck() {
                compute.giveWay(task);
            }
        };
        try {
            return runner.get().run(task, listener);
        } catch (RuntimeException | Error e) {
            // Even opening the runner can run out of memory, and the coordinator must hear of it.
            return new Report(task.from(), task.from(), List.of(), Failure.error(task.from(), e));
        }
    }
}
