package dev.weft.actors;

import dev.weft.loop.WorkerSlot;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Owns one private copy of a loop's body and runs the tasks that it is given, one at a time.
 *
 * <p>It computes elsewhere, never in the actor, so it hears a cancellation while a task is running.
 */
public final class Worker {
    public sealed interface Command {}

    public record Run(Task task) implements Command {}

    /** Others could help with the running task. It may report early, and leave them the rest. */
    public record Pause() implements Command {}

    /** The running task is not wanted. It still reports that it stopped. */
    public record Cancel() implements Command {}

    /** Where tasks are computed. */
    public interface Compute {
        /** Has {@code work} run on some thread, and then passes its report on. */
        void add(Task task, Supplier<Report> work, Consumer<Report> stopped);
    }

    private Worker() {}

    /** The actor for a worker, or for a merger. */
    public static <T> Behavior<T> asActor(Consumer<T> receiver) {
        return Behaviors.receiveMessage(message -> {
            receiver.accept(message);
            return Behaviors.same();
        });
    }

    public static Consumer<Command> obeying(
            int id, WorkerSlot workerSlot, Compute compute, Consumer<Coordinator.Command> coordinator) {
        Consumer<Report> interims = report -> coordinator.accept(new Coordinator.Progressed(id, report));
        Consumer<Report> stopped = report -> coordinator.accept(new Coordinator.Stopped(id, report));
        return command -> {
            if (command instanceof Run run) {
                workerSlot.reset();
                compute.add(run.task(), () -> workerSlot.run(run.task(), interims, () -> false), stopped);
            } else if (command instanceof Pause) {
                workerSlot.requestPause();
            } else {
                workerSlot.cancel();
            }
        };
    }
}
