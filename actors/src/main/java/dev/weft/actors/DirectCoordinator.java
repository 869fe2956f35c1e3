package dev.weft.actors;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A loop's coordinator, workers and mergers without an actor system, whose start would take a good part of a short run.
 * They decide as their actors do; each message is handled by the thread that sends it.
 */
final class DirectCoordinator implements Consumer<Coordinator.Command> {
    private final LocalTeam team;
    private final Coordination loop;
    private final Map<Integer, Consumer<Worker.Command>> workers = new HashMap<>();
    private final Map<Integer, Consumer<Merger.Apply>> mergers = new HashMap<>();
    private final Queue<Merger.Apply> unmerged = new ArrayDeque<>();
    private boolean merging;

    private DirectCoordinator(Coordinator.Start start, LocalTeam team, Coordinator.Outcome outcome) {
        this.team = team;
        this.loop = new Coordination(start, this::order, unmerged::add, team, outcome);
    }

    static DirectCoordinator start(Coordinator.Start start, LocalTeam team, Coordinator.Outcome outcome) {
        DirectCoordinator coordinator = new DirectCoordinator(start, team, outcome);
        synchronized (coordinator) {
            coordinator.loop.carryOn();
        }
        return coordinator;
    }

    /** Merging happens outside the lock, so that other workers get their tasks meanwhile, and on one thread at a time. */
    @Override
    public void accept(Coordinator.Command command) {
        synchronized (this) {
            loop.handle(command);
            if (merging) {
                return;
            }
            merging = true;
        }
        for (Merger.Apply apply = nextUnmerged(); apply != null; apply = nextUnmerged()) {
            mergers.computeIfAbsent(apply.part().output(), output -> Merger.applying(team.job.merge(output), this))
                    .accept(apply);
        }
    }

    private synchronized Merger.@Nullable Apply nextUnmerged() {
        merging = !unmerged.isEmpty();
        return unmerged.poll();
    }

    private void order(int worker, Worker.Command command) {
        workers.computeIfAbsent(worker, id -> Worker.obeying(id, team.workerSlot(id), team.compute, this))
                .accept(command);
    }
}
