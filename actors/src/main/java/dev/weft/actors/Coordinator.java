package dev.weft.actors;

import dev.weft.loop.Failure;
import dev.weft.loop.Part;
import dev.weft.loop.Report;
import dev.weft.loop.Sequencer;
import dev.weft.loop.Task;
import dev.weft.loop.TaskSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Runs one loop: hands out tasks as workers come free, and passes their reports to the mergers in iteration order.
 * It never computes and never blocks.
 *
 * <p>Reports that wait for earlier ones take memory. Past a bound, only the work that they wait for goes on.
 */
final class Coordinator {
    sealed interface Command {}

    /** A report from a task that is still running. */
    record Progressed(Report report) implements Command {}

    /** A task ended, failed or paused, and its worker wants more. */
    record Stopped(int worker, Report report) implements Command {}

    record Merged(long bytes, @Nullable Failure failure) implements Command {}

    /** Makes the other actors of a loop. */
    interface Team {
        ActorRef<Worker.Command> worker(int id, ActorContext<Command> context);

        ActorRef<Merger.Apply> merger(int output, ActorContext<Command> context);
    }

    /**
     * Where a loop stands when the coordinator takes it over.
     *
     * @param frontier the iterations before it are merged
     * @param running the task, from the frontier on, that worker 0 is already running, or null
     */
    record Start(
            int workers,
            TaskSource tasks,
            long frontier,
            @Nullable Task running,
            long mostUnmergedBytes) {}

    /** Hears of the end, once no task is running and every part is merged. */
    interface Outcome {
        void finished(@Nullable Failure failure);
    }

    /** What the coordinator knows of one worker. */
    private static final class Seat {
        @Nullable
        ActorRef<Worker.Command> worker;

        /** The task that it runs, or the rest of one that it paused. */
        @Nullable
        Task task;

        boolean running;
    }

    private static final int MERGING_SHARE = 32;

    private final ActorContext<Command> context;
    private final Start start;
    private final Team team;
    private final Outcome outcome;
    private final Sequencer sequencer;
    private final List<Seat> seats = new ArrayList<>();
    private final Set<Integer> idle = new LinkedHashSet<>();
    private final Map<Integer, ActorRef<Merger.Apply>> mergers = new HashMap<>();
    private int running;
    private long mergingParts;
    private long mergingBytes;
    private @Nullable Failure failure;

    private Coordinator(ActorContext<Command> context, Start start, Team team, Outcome outcome) {
        this.context = context;
        this.start = start;
        this.team = team;
        this.outcome = outcome;
        this.sequencer = new Sequencer(start.frontier());
        for (int id = 0; id < start.workers(); id++) {
            seats.add(new Seat());
            idle.add(id);
        }
        if (start.running() != null) {
            occupy(0, start.running());
        }
    }

    static Behavior<Command> create(Start start, Team team, Outcome outcome) {
        return Behaviors.setup(context -> {
            Coordinator coordinator = new Coordinator(context, start, team, outcome);
            return coordinator.carryOn() ? Behaviors.receiveMessage(coordinator::onCommand) : Behaviors.stopped();
        });
    }

    private Behavior<Command> onCommand(Command command) {
        if (command instanceof Progressed progressed) {
            sequencer.add(progressed.report(), this::merge);
        } else if (command instanceof Stopped stopped) {
            onStopped(stopped);
        } else if (command instanceof Merged merged) {
            mergingParts--;
            mergingBytes -= merged.bytes();
            fail(merged.failure());
        }
        return carryOn() ? Behaviors.same() : Behaviors.stopped();
    }

    private void onStopped(Stopped stopped) {
        Seat seat = seats.get(stopped.worker());
        Report report = stopped.report();
        Task task = seat.task;
        if (!seat.running || task == null || report.from() < task.from()) {
            return;
        }
        seat.running = false;
        seat.task = report.failure() == null ? task.restFrom(report.until()) : null;
        running--;
        idle.add(stopped.worker());
        fail(report.failure());
        sequencer.add(report, this::merge);
    }

    private void merge(Report report) {
        for (Part part : report.parts()) {
            mergingParts++;
            mergingBytes += part.bytes();
            mergers.computeIfAbsent(part.output(), output -> team.merger(output, context))
                    .tell(new Merger.Apply(part, report.from()));
        }
    }

    /** Earlier iterations go on, since one of them may fail too, and it is the first failure that is reported. */
    private void fail(@Nullable Failure found) {
        if (found == null) {
            return;
        }
        failure = Failure.first(failure, found);
        for (int id = 0; id < seats.size(); id++) {
            Task task = seats.get(id).task;
            // A conflict is found in order, so all that came before it is done.
            if (task != null && (task.from() > found.iteration() || found.iteration() <= sequencer.frontier())) {
                worker(id).tell(new Worker.Cancel());
            }
        }
    }

    /** Gives work to every idle worker that may have some. Returns whether the loop is still going. */
    private boolean carryOn() {
        for (Integer id : List.copyOf(idle)) {
            Task paused = seats.get(id).task;
            if (paused != null
                    ? mayRun(paused.from())
                    : start.tasks().hasNext() && mayRun(start.tasks().position())) {
                Task task = paused != null ? paused : start.tasks().next();
                occupy(id, task);
                worker(id).tell(new Worker.Run(task));
            }
        }
        if (running > 0 || mergingParts > 0) {
            return true;
        }
        outcome.finished(failure);
        return false;
    }

    private boolean mayRun(long from) {
        if (failure != null && from >= failure.iteration()) {
            return false;
        }
        long waiting = from == sequencer.frontier() ? 0 : sequencer.waitingBytes();
        // Mergers need only a little in hand to stay busy, and more would outlive the young generation.
        return mergingBytes <= start.mostUnmergedBytes() / MERGING_SHARE && waiting <= start.mostUnmergedBytes();
    }

    private void occupy(int id, Task task) {
        Seat seat = seats.get(id);
        seat.task = task;
        seat.running = true;
        running++;
        idle.remove(id);
    }

    private ActorRef<Worker.Command> worker(int id) {
        Seat seat = seats.get(id);
        if (seat.worker == null) {
            seat.worker = team.worker(id, context);
        }
        return seat.worker;
    }
}
