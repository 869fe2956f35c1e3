package dev.weft.cluster;

import static java.util.Objects.requireNonNull;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Merger;
import dev.weft.actors.RemoteProvider;
import dev.weft.actors.Worker;
import dev.weft.loop.Backlog;
import dev.weft.loop.Failure;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Report;
import dev.weft.loop.Schedule;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.ReportCodec;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** One entry to a loop, on its driver: the coordinator's link to its workers, and the nodes' source of inputs and files. */
final class DriverLoop implements Roster.Listener, Coordinator.Team, HomeBacklog.View<Peer> {
    private static final Duration HOLDINGS_PATIENCE = Duration.ofSeconds(1);

    private final Switchboard switchboard;
    private final LoopJob job;
    private final Cargo cargo;
    private final ReportCodec reports;
    private final Merger.Placement merging;
    private final Staff staff;
    private final Map<Peer, List<BitSet>> holdings = new ConcurrentHashMap<>();
    private final Semaphore holdingsArrived = new Semaphore(0);
    private final CompletableFuture<@Nullable Failure> outcome = new CompletableFuture<>();
    private final LongAdder busyNanos = new LongAdder();
    private final LongAdder measuredIterations = new LongAdder();
    private final LongAdder sentBytes = new LongAdder();
    private final long started = System.nanoTime();
    private volatile @Nullable ActorRef<Coordinator.Command> coordinator;
    private volatile long staffedAt = started;

    /** @param workers 0 for one on each thread of each node */
    DriverLoop(Switchboard switchboard, LoopJob job, Cargo cargo, int workers, Merger.Placement merging) {
        this.switchboard = switchboard;
        this.job = job;
        this.cargo = cargo;
        this.reports = cargo.reports();
        this.merging = merging;
        this.staff = new Staff(cargo.open, workers, job.iterations());
    }

    /** @param nanosPerIteration as at the loop's last entry, or 0 */
    @Nullable
    Failure run(Schedule given, double nanosPerIteration, RemoteProvider.Driver driver, Cancellation cancellation) {
        switchboard.connect(cargo.open.loop(), this);
        try {
            List<Peer> willing = staff.invite(switchboard.roster.answering());
            RemoteTasks tasks = new RemoteTasks(
                    given, job, Math.max(1, staff.size(willing)), cargo.mostBlocks(), nanosPerIteration);
            Backlog backlog = new HomeBacklog<>(tasks.fresh(), homes(willing), this, tasks.longest());
            Coordinator.Start start = new Coordinator.Start(
                    job, given, backlog, 0, 0, null, job.isRepeatable(), Coordinator.MOST_UNMERGED_BYTES);
            coordinator = driver.actors().spawn(Coordinator.create(start, this, outcome::complete));
            onChange();
            try (Cancellation.Registration unused = cancellation.onCancel(() -> abort(new Cancellation.Cancelled()))) {
                driver.budget().whileIdle(outcome::join);
            }
            return outcome.join();
        } finally {
            outcome.complete(null);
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

    long sentBytes() {
        return sentBytes.sum();
    }

    private void abort(RuntimeException cause) {
        requireNonNull(coordinator).tell(new Coordinator.Abort(cause));
    }

    @Override
    public void onChange() {
        ActorRef<Coordinator.Command> running = coordinator;
        if (running == null) {
            return;
        }
        long now = System.nanoTime();
        running.tell(new Coordinator.Tick(now - started));
        Duration patience = switchboard.settings.waitForNodes();
        if (staff.update(switchboard.roster.answering(), running)) {
            staffedAt = now;
        } else if (Duration.ofNanos(now - staffedAt).compareTo(patience) > 0) {
            abort(new ScriptError(
                    "the cluster has had no node for " + patience.toSeconds() + " s",
                    "start one with `weft node`; with --checkpoint, a new run goes on where this one stopped"));
        }
    }

    @Override
    public void receive(Peer from, Message message, InputStream body) throws IOException {
        if (message instanceof Message.Reported reported) {
            try {
                onReport(reported, reports.read(body, Runtime.getRuntime().maxMemory()));
            } catch (RuntimeException | Error e) {
                abort(cannot("take in a result from " + from, e));
            }
        } else if (message instanceof Message.Request request) {
            switchboard.io.execute(() -> answer(from, request));
        } else if (message instanceof Message.Holds holds) {
            holdings.put(from, holds.blocks().stream().map(BitSet::valueOf).toList());
            holdingsArrived.release();
        }
    }

    private void onReport(Message.Reported reported, Report report) {
        if (!reported.stopped()) {
            requireNonNull(coordinator).tell(new Coordinator.Progressed(reported.worker(), report));
            return;
        }
        busyNanos.add(reported.busyNanos());
        measuredIterations.add(report.until() - report.from());
        // Here, so that the coordinator does not wait for the disk.
        job.ledger().record(report);
        requireNonNull(coordinator).tell(new Coordinator.Stopped(reported.worker(), report));
    }

    private void answer(Peer to, Message.Request request) {
        try {
            to.channel.answer(request, out -> send(request.wanted(), out), () -> !outcome.isDone());
        } catch (Inflow.Broken e) {
            // The node or the loop is gone, which is dealt with where it is noticed.
            return;
        } catch (IOException e) {
            abort(cannot("send an input to " + to, e));
        }
    }

    /** A failure here is the loop's, and must reach the coordinator before the node's complaint of a broken stream. */
    private void send(Message.Wanted wanted, Outflow out) throws IOException {
        try {
            cargo.write(wanted, out);
            sentBytes.add(wanted instanceof Message.Block ? out.written() : 0);
        } catch (RuntimeException | Error e) {
            abort(cannot("send an input", e));
            throw new Inflow.Broken();
        }
    }

    private static RuntimeException cannot(String what, Throwable cause) {
        return cause instanceof ScriptError error
                ? error
                : new ScriptError("cannot " + what + ": " + cause, "check the driver's memory and classes", cause);
    }

    @Override
    public ActorRef<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        Channel channel = staff.nodeOf(id).channel;
        return context.spawnAnonymous(Behaviors.receiveMessage(command -> {
            channel.send(new Message.Order(cargo.open.loop(), id, command));
            return Behaviors.same();
        }));
    }

    @Override
    public ActorRef<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return Merger.spawn(job.merge(output), merging, context);
    }

    @Override
    public String placeOf(int worker) {
        return staff.nodeOf(worker).toString();
    }

    @Override
    public void released(int worker) {
        staff.release(worker);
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
        return (double) busyNanos.sum() / Math.max(1, measuredIterations.sum());
    }
}
