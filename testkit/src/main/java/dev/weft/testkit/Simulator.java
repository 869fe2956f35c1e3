package dev.weft.testkit;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Merger;
import dev.weft.actors.Worker;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** One run: the real {@link Coordinator} and {@link Merger}s, and the comings and goings of their workers. */
final class Simulator implements Coordinator.Team {
    /** The coordinator's own bound depends on the heap, which a result must not. */
    private static final long MOST_UNMERGED_BYTES = 64L << 20;

    private final SimulatedLoop loop;
    private final Schedule schedule;
    private final List<SimulatedMachine> machines;
    private final long detectionNanos;
    private final EventQueue events = new EventQueue();
    private final SteppedActors actors = new SteppedActors();
    private final ObservedWorkers observed = new ObservedWorkers();
    private final Network network;
    private final Ticker ticker;
    private final BehaviorTestKit<Coordinator.Command> coordinator;
    /** By number. */
    private final List<SimulatedWorker> workers = new ArrayList<>();

    private final Map<SimulatedMachine, SimulatedWorker> latestWorkers = new HashMap<>();
    private boolean finished;
    private @Nullable Failure failure;

    Simulator(
            SimulatedLoop loop,
            Schedule schedule,
            Backlog backlog,
            List<SimulatedMachine> machines,
            Network.Conditions conditions,
            SplittableRandom random) {
        this.loop = loop;
        this.schedule = schedule;
        this.machines = machines;
        this.detectionNanos = conditions.detectionNanos();
        this.network = new Network(events, conditions, random);
        Coordinator.Start start =
                new Coordinator.Start(loop, schedule, backlog, 0, 0, null, loop.isRepeatable(), MOST_UNMERGED_BYTES);
        this.coordinator = actors.spawn(Coordinator.create(start, this, found -> {
            finished = true;
            failure = found;
        }));
        this.ticker = new Ticker(events, observed::hasIdle, nanos -> coordinator.run(new Coordinator.Tick(nanos)));
    }

    SimulationResult run() {
        machines.forEach(this::plan);
        while (!finished && !events.isEmpty()) {
            events.runNext();
        }
        if (!finished && observed.isEmpty()) {
            coordinator.run(new Coordinator.Abort(new WorkerLostException("no worker is left")));
        }
        if (!finished) {
            throw new IllegalStateException("a fault in Weft: the loop is stuck, with nothing left to wait for");
        }
        return result(ticker.lastMessage());
    }

    private void plan(SimulatedMachine machine) {
        events.at(machine.joinsAt(), () -> machine.whenAwake(events, () -> join(machine)));
        machine.freezes().forEach((from, until) -> {
            if (until - from > detectionNanos) {
                events.at(from + detectionNanos, () -> declareLost(machine));
            }
        });
        if (machine.diesAt() != SimulatedMachine.NEVER) {
            events.at(machine.diesAt() + detectionNanos, () -> declareLost(machine));
        }
    }

    private void join(SimulatedMachine machine) {
        SimulatedWorker worker =
                new SimulatedWorker(workers.size(), machine, loop, events, network, actors, this::deliver);
        workers.add(worker);
        latestWorkers.put(machine, worker);
        deliver(new Coordinator.Joined(worker.number()));
    }

    private void declareLost(SimulatedMachine machine) {
        SimulatedWorker worker = latestWorkers.remove(machine);
        if (worker != null) {
            deliver(new Coordinator.Lost(
                    worker.number(), new WorkerLostException("worker " + machine.index() + " was lost")));
            machine.whenAwake(events, () -> {
                worker.abandon();
                join(machine);
            });
        }
    }

    private void deliver(Coordinator.Command command) {
        if (finished) {
            return;
        }
        ticker.catchUp();
        if (command instanceof Coordinator.Stopped stopped) {
            observed.stopped(stopped.worker());
        } else if (command instanceof Coordinator.Joined joined) {
            observed.joined(joined.worker(), events.now());
        } else if (command instanceof Coordinator.Lost lost) {
            observed.lost(lost.worker());
        }
        coordinator.run(command);
        ticker.afterMessage();
    }

    @Override
    public Consumer<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        SimulatedWorker worker = workers.get(id);
        return command -> {
            if (command instanceof Worker.Run run) {
                worker.expect(observed.given(id, run.task()));
            }
            worker.send(command);
        };
    }

    @Override
    public Consumer<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        ActorRef<Merger.Apply> merger = Merger.spawn(loop.merges().get(output), Merger.Placement.plain(), context);
        BehaviorTestKit<Merger.Apply> actor = coordinator.childTestKit(merger);
        long[] freeAt = {0};
        return apply -> {
            freeAt[0] = Math.min(EventQueue.HORIZON_NANOS, Math.max(freeAt[0], events.now()) + loop.mergeNanos());
            events.at(freeAt[0], () -> {
                actor.run(apply);
                deliver(coordinator.selfInbox().receiveMessage());
            });
        };
    }

    private SimulationResult result(long makespanNanos) {
        loop.tally().finish();
        List<TaskSpan> timeline = new ArrayList<>();
        for (SimulatedWorker worker : workers) {
            worker.addSpans(timeline, loop.tally(), makespanNanos);
        }
        timeline.sort(Comparator.comparingInt(TaskSpan::worker));
        return new SimulationResult(
                makespanNanos,
                loop.idealNanos(schedule.workers()),
                machines,
                Collections.unmodifiableList(timeline),
                observed,
                loop.tally(),
                failure == null ? null : new SimulationResult.Failure(failure.iteration(), failure.cause()));
    }
}
