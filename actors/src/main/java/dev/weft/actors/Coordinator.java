package dev.weft.actors;

import dev.weft.loop.Backlog;
import dev.weft.loop.Failure;
import dev.weft.loop.Ledger;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Part;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.Sequencer;
import dev.weft.loop.Task;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Runs one loop: hands out tasks as workers come free, and passes their reports to the mergers in iteration order.
 * It never computes and never blocks.
 *
 * <p>It expects each worker's messages once and in order, which a {@link Link} ensures over a network. Workers may join
 * and be lost at any time. Reports that wait for earlier ones take memory; past a bound, only the work that they wait
 * for goes on.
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

    /** Makes the other actors of a loop. */
    public interface Team {
        ActorRef<Worker.Command> worker(int id, ActorContext<Command> context);

        ActorRef<Merger.Apply> merger(int output, ActorContext<Command> context);

        /** Hears of the iterations that count as a worker's. */
        default void counted(int worker, long iterations) {}

        /** The node or executor of a worker that has joined, or null if it is in this JVM. */
        default @Nullable String placeOf(int worker) {
            return null;
        }

        /** Hears that a worker that was {@link Leaving} has handed back its work. */
        default void released(int worker) {}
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

    private static final int MERGING_SHARE = 32;

    private final ActorContext<Command> context;
    private final Start start;
    private final Team team;
    private final Outcome outcome;
    private final Sequencer sequencer;
    private final Assignments assignments;
    private final Map<Integer, ActorRef<Worker.Command>> workers = new HashMap<>();
    private final Map<Integer, ActorRef<Merger.Apply>> mergers = new HashMap<>();
    private long mergingParts;
    private long mergingBytes;
    private @Nullable Failure failure;
    /** Tasks that start here or later are no longer wanted. */
    private long limit;

    private boolean finished;

    private Coordinator(ActorContext<Command> context, Start start, Team team, Outcome outcome) {
        this.context = context;
        this.start = start;
        this.team = team;
        this.outcome = outcome;
        this.sequencer = new Sequencer(start.frontier());
        this.assignments = new Assignments(start, this::tell, team::released, new Witness(start.job(), team));
        this.limit = start.job().iterations();
        Ledger ledger = start.job().ledger();
        for (Report done = ledger.finishedAfter(start.frontier());
                done != null;
                done = ledger.finishedAfter(done.until())) {
            sequencer.add(done, this::merge);
        }
    }

    public static Behavior<Command> create(Start start, Team team, Outcome outcome) {
        return Behaviors.setup(context -> {
            Coordinator coordinator = new Coordinator(context, start, team, outcome);
            return coordinator.carryOn()
                    ? Behaviors.receive((unused, command) -> coordinator.onCommand(command), coordinator::onSignal)
                    : Behaviors.stopped();
        });
    }

    private Behavior<Command> onCommand(Command command) {
        if (command instanceof Stopped stopped) {
            onStopped(stopped.worker(), stopped.report());
        } else if (command instanceof Merged merged) {
            mergingParts--;
            mergingBytes -= merged.bytes();
            // What a merger finds, it finds in order, so all that came before it is done.
            fail(merged.failure(), 0);
        } else if (command instanceof Progressed progressed) {
            if (assignments.isWanted(progressed.worker())) {
                sequencer.add(progressed.report(), this::merge);
            }
        } else if (command instanceof Joined joined) {
            assignments.add(joined.worker());
        } else if (command instanceof Lost lost) {
            onLost(lost);
        } else if (command instanceof Leaving leaving) {
            assignments.retire(leaving.worker());
        } else if (command instanceof Tick tick) {
            assignments.tick(tick.nanos(), runnableLimit());
        } else if (command instanceof Abort abort) {
            fail(Failure.error(sequencer.frontier(), abort.cause()), 0);
        }
        return carryOn() ? Behaviors.same() : Behaviors.stopped();
    }

    /** The host may stop its actor system at any time, and the loop's caller must not wait for ever. */
    private Behavior<Command> onSignal(ActorContext<Command> unused, Signal signal) {
        if (signal instanceof PostStop && !finished) {
            outcome.finished(Failure.error(
                    sequencer.frontier(), new IllegalStateException("the actor system stopped during the loop")));
        }
        return Behaviors.same();
    }

    private void onStopped(int worker, Report report) {
        if (assignments.stopped(worker, report)) {
            // A local worker has done this already, on its own thread.
            start.job().ledger().record(report);
            start.job().advanced(report.until() - report.from());
            team.counted(worker, report.until() - report.from());
            sequencer.add(report, this::merge);
            Failure found = report.failure();
            if (found != null) {
                // Earlier iterations go on, since one of them may fail too, and it is the first that is reported.
                fail(found, found.iteration());
            }
        }
    }

    private void onLost(Lost lost) {
        workers.remove(lost.worker());
        Task broken = assignments.remove(lost.worker());
        if (broken != null) {
            fail(Failure.error(broken.from(), lost.cause()), broken.from());
        }
    }

    private void merge(Report report) {
        for (Part part : report.parts()) {
            mergingParts++;
            mergingBytes += part.bytes();
            mergers.computeIfAbsent(part.output(), output -> team.merger(output, context))
                    .tell(new Merger.Apply(part, report.from()));
        }
    }

    private void fail(@Nullable Failure found, long unwantedFrom) {
        if (found != null) {
            failure = Failure.first(failure, found);
            limit = Math.min(limit, unwantedFrom);
            assignments.cancelFrom(limit);
        }
    }

    /** Gives work to every idle worker that may have some. Returns whether the loop is still going. */
    private boolean carryOn() {
        assignments.fill(runnableLimit());
        finished = mergingParts == 0 && !assignments.hasWorkBefore(limit);
        if (finished) {
            outcome.finished(failure);
        }
        return !finished;
    }

    private long runnableLimit() {
        // Mergers need only a little in hand to stay busy, and more would outlive the young generation.
        if (mergingBytes > start.mostUnmergedBytes() / MERGING_SHARE) {
            return 0;
        }
        return sequencer.waitingBytes() > start.mostUnmergedBytes() ? Math.min(limit, sequencer.frontier() + 1) : limit;
    }

    private void tell(int worker, Worker.Command command) {
        workers.computeIfAbsent(worker, id -> team.worker(id, context)).tell(command);
    }
}
