package dev.weft.cluster;

import static java.util.Objects.requireNonNull;

import dev.weft.actors.IterationTimes;
import dev.weft.actors.RemoteCoordinator;
import dev.weft.actors.RemoteProvider;
import dev.weft.loop.Failure;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Offer;
import dev.weft.loop.Schedule;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.Cancellation;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs loops on a cluster's nodes. */
final class ClusterBackend implements LoopBackend, RemoteProvider.Connection {
    static final double LOOP_SECONDS = 0.01;
    /** About what an encrypted connection carries. */
    static final double BYTES_PER_SECOND = 100e6;

    private final RemoteProvider.Driver driver;
    private final @Nullable OwnNodes ownNodes;
    private final Switchboard switchboard;
    private final IterationTimes times = new IterationTimes();

    ClusterBackend(RemoteProvider.Driver driver) {
        this.driver = driver;
        Future<?> unused = driver.actors().system();
        ClusterSettings settings = new ClusterSettings(driver.settings());
        if (settings.addresses().isEmpty()) {
            ownNodes = new OwnNodes(
                    settings, driver.budget().size(), Thread.currentThread().getContextClassLoader());
            switchboard = new Switchboard(ownNodes.addresses(), settings, ownNodes.tls, driver.log());
        } else {
            ownNodes = null;
            switchboard = Switchboard.to(settings.addresses(), settings, driver.log());
        }
    }

    @Override
    public LoopBackend backend(ParforOptions.Mode mode) {
        return this;
    }

    @Override
    public @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation) {

        Cargo cargo = new Cargo(switchboard.newLoopNumber(), job, driver.wire(), driver.budget());
        driver.budget().whileIdle(() -> switchboard.awaitNodes(switchboard.settings.waitForNodes(), cancellation));
        RemoteCoordinator coordinator = new RemoteCoordinator(driver, driver.wire(), times, job);
        return new DriverLoop(switchboard, job, schedule, cargo, coordinator).run(driver.budget(), cancellation);
    }

    @Override
    public @Nullable Offer offer(ParforOptions.Mode mode) {
        List<NodeState> nodes = switchboard.roster.answering().stream()
                .filter(Peer::takesWork)
                .map(peer -> requireNonNull(peer.state))
                .toList();
        if (ownNodes != null || nodes.isEmpty()) {
            return null;
        }
        long bytesPerWorker = nodes.stream()
                .mapToLong(node -> node.load().heapBytes() / 10 * 4 / node.threads())
                .min()
                .orElseThrow();
        return new Offer(
                nodes.stream().mapToInt(NodeState::threads).sum(), 0, LOOP_SECONDS, BYTES_PER_SECOND, bytesPerWorker);
    }

    @Override
    public void close() {
        switchboard.close();
        if (ownNodes != null) {
            ownNodes.close();
        }
    }
}
