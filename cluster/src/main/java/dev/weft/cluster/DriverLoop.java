package dev.weft.cluster;

import dev.weft.actors.RemoteCoordinator;
import dev.weft.loop.Backlog;
import dev.weft.loop.Failure;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Schedule;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.ThreadBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One entry to a loop, on its driver: it staffs the coordinator from the nodes, and serves them inputs and files. */
final class DriverLoop implements Roster.Listener, HomeBacklog.View<Peer> {
    private static final Duration HOLDINGS_PATIENCE = Duration.ofSeconds(1);

    private final Switchboard switchboard;
    private final LoopJob job;
    private final Schedule schedule;
    private final Cargo cargo;
    private final RemoteCoordinator coordinator;
    private final Staff staff;
    private final Map<Peer, List<BitSet>> holdings = new ConcurrentHashMap<>();
    private final Semaphore holdingsArrived = new Semaphore(0);
    private final LongAdder sentBytes = new LongAdder();
    private volatile long staffedAt = System.nanoTime();
    private volatile boolean ended;

    DriverLoop(Switchboard switchboard, LoopJob job, Schedule schedule, Cargo cargo, RemoteCoordinator coordinator) {
        this.switchboard = switchboard;
        this.job = job;
        this.schedule = schedule;
        this.cargo = cargo;
        this.coordinator = coordinator;
        this.staff =
                new Staff(cargo.open, schedule.workersGiven() ? schedule.workers() : 0, job.iterations(), coordinator);
    }

    @Nullable
    Failure run(ThreadBudget budget, Cancellation cancellation) {
        switchboard.connect(cargo.open.loop(), this);
        try {
            List<Peer> willing = staff.invite(switchboard.roster.answering());
            Backlog backlog = coordinator
                    .tasks(schedule, Math.max(1, staff.size(willing)), cargo.mostBlocks())
                    .backlog(fresh -> new HomeBacklog<>(fresh, homes(willing), this, schedule.rebalances()));
            coordinator.start(schedule, backlog, staff);
            onChange();
            try (Cancellation.Registration unused =
                    cancellation.onCancel(() -> coordinator.abort(new Cancellation.Cancelled()))) {
                budget.whileIdle(coordinator.outcome()::join);
            }
            job.count("bytes of input sent to nodes", sentBytes.sum());
            return coordinator.outcome().join();
        } finally {
            ended = true;
            switchboard.disconnect(cargo.open.loop());
            staff.close();
        }
    }

    private Homes<Peer> homes(List<Peer> willing) {
        try {
            if (cargo.mostBlocks() > 0) {
                // A node that is late counts as having nothing.
                boolean unused =
                        holdingsArrived.tryAcquire(willing.size(), HOLDINGS_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new Homes<>(job.iterations(), job.grain(), List.copyOf(holdings.keySet()), this);
    }

    @Override
    public void onChange() {
        if (!coordinator.hasStarted()) {
            return;
        }
        coordinator.tick();
        Duration patience = switchboard.settings.waitForNodes();
        if (staff.update(switchboard.roster.answering())) {
            staffedAt = System.nanoTime();
        } else if (Duration.ofNanos(System.nanoTime() - staffedAt).compareTo(patience) > 0) {
            coordinator.abort(new ScriptError(
                    "the cluster has had no node for " + patience.toSeconds() + " s",
                    "start one with `weft node`; with --checkpoint, a new run goes on where this one stopped"));
        }
    }

    @Override
    public void receive(Peer from, Message message, InputStream body) throws IOException {
        if (message instanceof Message.Reported reported) {
            coordinator.receive(reported.label(), body);
        } else if (message instanceof Message.Request request) {
            switchboard.io.execute(() -> answer(from, request));
        } else if (message instanceof Message.Holds holds) {
            holdings.put(from, holds.blocks().stream().map(BitSet::valueOf).toList());
            holdingsArrived.release();
        }
    }

    private void answer(Peer to, Message.Request request) {
        IntConsumer count = request.wanted() instanceof Message.Block ? sentBytes::add : bytes -> {};
        try {
            to.channel.answer(request, out -> send(request.wanted(), out), count, () -> !ended);
        } catch (Inflow.Broken e) {
            // The node or the loop is gone, which is dealt with where it is noticed.
            return;
        } catch (IOException e) {
            coordinator.cannot("send an input to " + to, e);
        }
    }

    /** A failure here is the loop's, and must reach the coordinator before the node's complaint of a broken stream. */
    private void send(Message.Wanted wanted, OutputStream out) throws IOException {
        try {
            cargo.write(wanted, out);
        } catch (RuntimeException | Error e) {
            coordinator.cannot("send an input", e);
            throw new Inflow.Broken();
        }
    }

    @Override
    public long missingBytes(@Nullable Peer node, Task task) {
        return cargo.missingBytes(task, node == null ? List.of() : holdings.getOrDefault(node, List.of()));
    }

    @Override
    public Peer nodeOf(int worker) {
        return staff.nodeOf(worker);
    }

    @Override
    public int workersOn(Peer node) {
        return staff.workersOn(node);
    }

    @Override
    public double nanosPerIteration() {
        return coordinator.nanosPerIteration();
    }
}
