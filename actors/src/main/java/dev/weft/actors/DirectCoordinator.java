package dev.weft.actors;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * A loop's coordinator, workers and mergers without an actor system, whose start would take a good part of a short run.
 * They decide as their actors do; each message is handled by the thread that sends it.
 *
 * <p>A loop that proves to be worth actors moves to them while it runs. From then on this only forwards what its running
 * tasks report.
 */
final class DirectCoordinator implements Consumer<Coordinator.Command> {
    private final LocalTeam team;
    private final Coordination loop;
    private final Coordinator.Children plain;
    private final Queue<Merger.Apply> unmerged = new ArrayDeque<>();
    /** Null if the loop stays on plain calls. */
    private final ActorPolicy.@Nullable LoopMeter meter;

    private boolean merging;
    private @Nullable ActorRef<Coordinator.Command> actor;
    /** The plain ones until the loop has moved. From then on only the actor uses it. */
    private Coordinator.Children children;

    private DirectCoordinator(
            Coordinator.Start start,
            LocalTeam team,
            Coordinator.Outcome outcome,
            ActorPolicy.@Nullable LoopMeter meter) {
        this.team = team;
        this.meter = meter;
        this.plain = new Coordinator.Children(
                id -> team.obeying(id, this), output -> Merger.applying(team.job.merge(output), this));
        this.children = plain;
        this.loop = new Coordination(
                start, (worker, command) -> children.order(worker, command), this::merge, team, outcome);
    }

    static DirectCoordinator start(
            Coordinator.Start start,
            LocalTeam team,
            Coordinator.Outcome outcome,
            ActorPolicy.@Nullable LoopMeter meter) {
        DirectCoordinator coordinator = new DirectCoordinator(start, team, outcome, meter);
        synchronized (coordinator) {
            coordinator.loop.carryOn();
        }
        return coordinator;
    }

    /** Merging happens outside the lock, so that other workers get their tasks meanwhile, and on one thread at a time. */
    @Override
    public void accept(Coordinator.Command command) {
        synchronized (this) {
            if (actor == null) {
                actor = moveToActors();
            }
            if (actor != null) {
                actor.tell(command);
                return;
            }
            loop.handle(command);
            if (merging) {
                return;
            }
            merging = true;
        }
        for (Merger.Apply apply = nextUnmerged(); apply != null; apply = nextUnmerged()) {
            plain.merge(apply);
        }
    }

    private @Nullable ActorRef<Coordinator.Command> moveToActors() {
        ActorHome home = meter == null || !loop.isInProgress() ? null : meter.onMessage();
        // The new mergers must not overtake parts that are being merged here.
        if (home == null || merging || !unmerged.isEmpty()) {
            return null;
        }
        return home.spawn(Coordinator.takeOver(team, spawned -> {
            children = spawned;
            return loop;
        }));
    }

    private void merge(Merger.Apply apply) {
        if (children != plain) {
            children.merge(apply);
        } else {
            unmerged.add(apply);
        }
    }

    private synchronized Merger.@Nullable Apply nextUnmerged() {
        merging = !unmerged.isEmpty();
        return unmerged.poll();
    }
}
