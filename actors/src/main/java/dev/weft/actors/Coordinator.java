package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Runs one loop: hands out tasks as workers come free, and passes their reports to the mergers in iteration order.
 * It never computes and never blocks.
 *
 * <p>It expects each worker's messages once and in order, which a {@code Link} ensures over a network. Workers may join
 * and be lost at any time.
 */
public final class Coordinator {
    public sealed interface Command {}

    /** A report from a task that is still running. */
    public record Progressed(int worker, Report report) implements Command {}

    /** A task ended, failed or paused, and its worker wants more. */
    public record Stopped(int worker, Report report) implements Command {}

    public record Merged(long bytes, @Nullable Failure failure) implements Command {}

    /** The number must be new to this loop, even if the worker was in it before. */
    public record Joined(int worker) implements Command {}

    /** Nothing more from this worker counts. The cause fails the loop if its task cannot be run again. */
    public record Lost(int worker, RuntimeException cause) implements Command {}

    /** The worker is to report as soon as it can, and to get no further task. */
    public record Leaving(int worker) implements Command {}

    /** Tells the time since the coordinator started, by which overdue tasks are duplicated. Without ticks none is. */
    public record Tick(long nanos) implements Command {}

    /** Ends the loop with this failure. */
    public record Abort(RuntimeException cause) implements Command {}

    /** Knows where a loop's workers are. */
    public interface Places {

        /** The node or executor of a worker that has joined, or null if it is in this JVM. */
        default @Nullable String placeOf(int worker) {
            return null;
        }

        /** Hears that a worker that was {@link Leaving} has handed back its work. */
        default void released(int worker) {}
    }

    /** Makes the other actors of a loop, and gives the way to tell each something. */
    public interface Team extends Places {
        Consumer<Worker.Command> worker(int id, ActorContext<Command> context);

        Consumer<Merger.Apply> merger(int output, ActorContext<Command> context);
    }

    /**
     * Where a loop stands when the coordinator takes it over.
     *
     * @param workers how many there are already, numbered from 0
     * @param frontier the iterations before it are merged
     * @param running the task, from the frontier on, that worker 0 is already running, or null
     * @param reruns whether a task may run again, or twice at once: the job is repeatable and its workers are apart
     */
    public record Start(
            LoopJob job,
            Schedule schedule,
            Backlog backlog,
            int workers,
            long frontier,
            @Nullable Task running,
            boolean reruns,
            long mostUnmergedBytes) {}

    /** Hears of the end, once no task that matters is running and every part is merged. */
    public interface Outcome {
        void finished(@Nullable Failure failure);
    }

    public static final long MOST_UNMERGED_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 16);

    private Coordinator() {}

    /** A coordinator's workers and mergers, each made when it is first needed. */
    static final class Children {
        private final IntFunction<Consumer<Worker.Command>> newWorker;
        private final IntFunction<Consumer<Merger.Apply>> newMerger;
        private final Map<Integer, Consumer<Worker.Command>> workers = new HashMap<>();
        private final Map<Integer, Consumer<Merger.Apply>> mergers = new HashMap<>();

        Children(IntFunction<Consumer<Worker.Command>> newWorker, IntFunction<Consumer<Merger.Apply>> newMerger) {
            this.newWorker = newWorker;
            this.newMerger = newMerger;
        }

        void order(int worker, Worker.Command command) {
            workers.computeIfAbsent(worker, newWorker::apply).accept(command);
        }

        void merge(Merger.Apply apply) {
            mergers.computeIfAbsent(apply.part().output(), newMerger::apply).accept(apply);
        }
    }

    public static Behavior<Command> create(Start start, Team team, Outcome outcome) {
        return takeOver(team, children -> new Coordination(start, children::order, children::merge, team, outcome));
    }

    /** @param connect gives the loop, which may have begun, and which from then on sends its messages to those children */
    static Behavior<Command> takeOver(Team team, Function<Children, Coordination> connect) {
        return Behaviors.setup(context -> {
            Children children = new Children(id -> team.worker(id, context), output -> team.merger(output, context));
            Coordination loop = connect.apply(children);
            return loop.carryOn() ? running(loop) : Behaviors.stopped();
        });
    }

    private static Behavior<Command> running(Coordination loop) {
        return Behaviors.receive(
                (context, command) -> loop.handle(command) ? Behaviors.same() : Behaviors.stopped(),
                (context, signal) -> {
                    // The host may stop its actor system at any time, and the loop's caller must not wait for ever.
                    if (signal instanceof PostStop) {
                        loop.abandon(new IllegalStateException("the actor system stopped during the loop"));
                    }
                    return Behaviors.same();
                });
    }
}
