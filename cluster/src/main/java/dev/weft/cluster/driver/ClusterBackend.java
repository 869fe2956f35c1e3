package dev.weft.cluster.driver;

import dev.weft.actors.remote.IterationTimes;
import dev.weft.actors.remote.RemoteCoordinator;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.transport.NodeState;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.remote.Offer;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.Cancellation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs loops on a cluster's nodes. */
public final class ClusterBackend implements LoopBackend, RemoteProvider.Connection {
    public static final double LOOP_SECONDS = 0.01;
    /** About what an encrypted connection carries. */
    public static final double BYTES_PER_SECOND = 100e6;

    private final RemoteProvider.Driver driver;
    private final @Nullable OwnNodes ownNodes;
    private final ClusterClient client;
    private final IterationTimes times = new IterationTimes();

    public ClusterBackend(RemoteProvider.Driver driver) {
        this.driver = driver;
        driver.actors().start();
        ClusterSettings settings = new ClusterSettings(driver.settings());
        if (settings.addresses().isEmpty()) {
            ownNodes = new OwnNodes(
                    settings, driver.budget().size(), Thread.currentThread().getContextClassLoader());
            client = new ClusterClient(ownNodes.addresses(), settings, ownNodes.tls, driver.log());
        } else {
            ownNodes = null;
            client = ClusterClient.to(settings.addresses(), settings, driver.log());
        }
    }

    @Override
    public LoopBackend backend(ParforOptions.Mode mode) {
        return this;
    }

    @Override
    public @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation) {

        InputCatalog catalog = new InputCatalog(client.newLoopNumber(), job, driver.wire(), driver.budget());
        driver.budget().whileIdle(() -> client.awaitNodes(client.settings.waitForNodes(), cancellation));
        RemoteCoordinator coordinator = new RemoteCoordinator(driver, driver.wire(), times, job);
        return new DriverLoop(client, job, schedule, catalog, coordinator).run(driver.budget(), cancellation);
    }

    @Override
    public @Nullable Offer offer() {
        List<NodeState> nodes = client.roster.workingNodes();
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
        client.close();
        if (ownNodes != null) {
            ownNodes.close();
        }
    }
}
