package dev.weft.cluster.driver;

import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.cluster.transport.Inflow;
import dev.weft.cluster.transport.Message;
import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.runtime.ScriptError;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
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

/** One entry to a loop, on its driver: it gives the coordinator workers on the nodes, and serves them inputs and files. */
final class DriverLoop implements Roster.Listener, HomeBacklog.View<Peer> {
    private static final Duration HOLDINGS_PATIENCE = Duration.ofSeconds(1);

    private final ClusterClient client;
    private final LoopJob job;
    private final Schedule schedule;
    private final InputCatalog catalog;
    private final RemoteCoordinator coordinator;
    private final NodeWorkers nodeWorkers;
    private final Map<Peer, List<BitSet>> holdings = new ConcurrentHashMap<>();
    private final Semaphore holdingsArrived = new Semaphore(0);
    private final LongAdder sentBytes = new LongAdder();
    private volatile long hadWorkersAt = System.nanoTime();
    private volatile boolean ended;

    DriverLoop(
            ClusterClient client, LoopJob job, Schedule schedule, InputCatalog catalog, RemoteCoordinator coordinator) {
        this.client = client;
        this.job = job;
        this.schedule = schedule;
        this.catalog = catalog;
        this.coordinator = coordinator;
        this.nodeWorkers = new NodeWorkers(
                catalog.open, schedule.workersGiven() ? schedule.workers() : 0, job.iterations(), coordinator);
    }

    @Nullable
    Failure run(ThreadBudget budget, Cancellation cancellation) {
        client.connect(catalog.open.loop(), this);
        try {
            List<Peer> willing = nodeWorkers.invite(client.roster.answering());
            Backlog backlog = coordinator
                    .tasks(schedule, Math.max(1, nodeWorkers.size(willing)), catalog.mostBlocks())
                    .backlog(fresh -> new HomeBacklog<>(fresh, locality(willing), this, schedule.rebalances()));
            coordinator.start(schedule, backlog, nodeWorkers);
            onChange();
            try (Cancellation.Registration unused =
                    cancellation.onCancel(() -> coordinator.abort(new Cancellation.Cancelled()))) {
                budget.whileIdle(coordinator.outcome()::join);
            }
            job.count("bytes of input sent to nodes", sentBytes.sum());
            return coordinator.outcome().join();
        } finally {
            ended = true;
            client.disconnect(catalog.open.loop());
            nodeWorkers.close();
        }
    }

    private DataLocality<Peer> locality(List<Peer> willing) {
        try {
            if (catalog.mostBlocks() > 0) {
                // A node that is late counts as having nothing.
                boolean unused =
                        holdingsArrived.tryAcquire(willing.size(), HOLDINGS_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return new DataLocality<>(job.iterations(), job.grain(), List.copyOf(holdings.keySet()), this);
    }

    @Override
    public void onChange() {
        if (!coordinator.hasStarted()) {
            return;
        }
        coordinator.tick();
        Duration patience = client.settings.waitForNodes();
        if (nodeWorkers.update(client.roster.answering())) {
            hadWorkersAt = System.nanoTime();
        } else if (Duration.ofNanos(System.nanoTime() - hadWorkersAt).compareTo(patience) > 0) {
            coordinator.abort(new ScriptError(
                    "the cluster has had no node for " + patience.toSeconds() + " s",
                    "start one with `weft node`; with --checkpoint, a new run goes on where this one stopped"));
        }
    }

    @Override
    public void receive(Peer from, Message message, InputStream body) throws IOException {
        if (message instanceof Message.Reported reported) {
            coordinator.receive(reported.label(), body);
        } else if (message instanceof Message.WorkerFailed failed) {
            coordinator.abort(new ScriptError(
                    "a worker on " + from + " failed: " + failed.cause(), "restart that node, and run the loop again"));
        } else if (message instanceof Message.Request request) {
            client.io.execute(() -> answer(from, request));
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
            catalog.write(wanted, out);
        } catch (RuntimeException | Error e) {
            coordinator.cannot("send an input", e);
            throw new Inflow.Broken();
        }
    }

    @Override
    public long missingBytes(@Nullable Peer node, Task task) {
        return catalog.missingBytes(task, node == null ? List.of() : holdings.getOrDefault(node, List.of()));
    }

    @Override
    public Peer nodeOf(int worker) {
        return nodeWorkers.nodeOf(worker);
    }

    @Override
    public int workersOn(Peer node) {
        return nodeWorkers.workersOn(node);
    }

    @Override
    public double nanosPerIteration() {
        return coordinator.nanosPerIteration();
    }
}
