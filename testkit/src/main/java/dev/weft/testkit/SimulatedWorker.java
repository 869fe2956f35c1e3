package dev.weft.testkit;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.loop.WorkerSlot;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.jspecify.annotations.Nullable;

/**
 * The real {@link Worker} on a simulated machine, from when it joins under a number until that number is given up.
 *
 * <p>A task is computed when it starts, and its report is held until its virtual end. If a pause or a cancellation
 * arrives meanwhile, the task is computed again from its start, and heeds that from the time of its arrival.
 */
final class SimulatedWorker {
    private static final class Run {
        final long from;
        final long start;
        final TaskSpan.Attempt attempt;
        long until;
        long end;

        Run(long from, long start, TaskSpan.Attempt attempt) {
            this.from = from;
            this.start = start;
            this.attempt = attempt;
        }
    }

    private record Computation(Run run, Supplier<Report> work, Consumer<Report> stopped) {}

    private final int number;
    private final SimulatedMachine machine;
    private final EventQueue events;
    private final WorkClock clock;
    private final Network.Connection connection;
    private final BehaviorTestKit<Worker.Command> actor;
    private final List<Run> runs = new ArrayList<>();
    private TaskSpan.Attempt nextAttempt = TaskSpan.Attempt.FIRST;
    private @Nullable Computation current;
    private long computations;
    private boolean abandoned;

    SimulatedWorker(
            int number,
            SimulatedMachine machine,
            SimulatedLoop loop,
            EventQueue events,
            Network network,
            SteppedActors actors,
            Consumer<Coordinator.Command> coordinator) {
        this.number = number;
        this.machine = machine;
        this.events = events;
        this.clock = new WorkClock(machine);
        this.connection = network.connect(machine, this::receive, coordinator);
        WorkerSlot workerSlot = new WorkerSlot(
                cancellation -> new SimulatedRunner(loop, number, clock, cancellation),
                new Cancellation(),
                WorkerSlot.Reporting.FOR_RERUNS,
                clock::now);
        this.actor = actors.spawn(
                Worker.asActor(Worker.obeying(number, workerSlot, this::start, connection.toCoordinator())));
    }

    int number() {
        return number;
    }

    /** Labels the task that is sent next. */
    void expect(TaskSpan.Attempt attempt) {
        nextAttempt = attempt;
    }

    void send(Worker.Command command) {
        connection.toWorker().accept(command);
    }

    /** It has learnt that it was declared lost. What it still reports reaches the coordinator, and must not count. */
    void abandon() {
        receive(new Worker.Cancel());
        abandoned = true;
    }

    private void receive(Worker.Command command) {
        if (!abandoned) {
            Computation running = current;
            actor.run(command);
            if (running != null && running.run().end > events.now()) {
                compute(running);
            }
        }
    }

    private void start(Task task, Supplier<Report> work, Consumer<Report> stopped) {
        if (current != null) {
            throw new IllegalStateException("worker " + number + " was given a task while it had one");
        }
        Run run = new Run(task.from(), events.now(), nextAttempt);
        runs.add(run);
        current = new Computation(run, work, stopped);
        compute(current);
    }

    private void compute(Computation computation) {
        Run run = computation.run();
        clock.rewind(run.start, events.now());
        Report report = computation.work().get();
        run.until = report.until();
        run.end = clock.now();
        long latest = ++computations;
        events.at(run.end, () -> {
            if (latest == computations && run.end < machine.diesAt()) {
                current = null;
                computation.stopped().accept(report);
            }
        });
    }

    void addSpans(List<TaskSpan> timeline, Tally tally, long makespanNanos) {
        for (Run run : runs) {
            long end = Math.min(run.end, Math.min(machine.diesAt(), makespanNanos));
            boolean merged = tally.wasMerged(number, run.from);
            if (run.start <= end) {
                timeline.add(new TaskSpan(machine.index(), run.from, run.until, run.start, end, run.attempt, merged));
            }
        }
    }
}
