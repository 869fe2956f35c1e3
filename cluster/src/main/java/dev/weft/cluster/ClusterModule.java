package dev.weft.cluster;

import com.typesafe.config.Config;
import dev.weft.actors.remote.BackendModule;
import dev.weft.actors.remote.ClusterCommands;
import dev.weft.actors.remote.RemoteProvider;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.driver.ClusterBackend;
import dev.weft.cluster.driver.ClusterClient;
import dev.weft.cluster.node.ClusterNode;
import dev.weft.loop.remote.Offer;
import dev.weft.runtime.threads.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** What the engine and the command line find of this module. */
public final class ClusterModule implements RemoteProvider, ClusterCommands {
    /** Someone who asks for the status wants to know now. */
    private static final Duration STATUS_PATIENCE = Duration.ofSeconds(5);

    private static final int HOPED_FOR_MACHINES = 8;
    private static final double START_SECONDS = 2;

    @Override
    public String module() {
        return BackendModule.CLUSTER.name();
    }

    @Override
    public Connection connect(Driver driver) {
        return new ClusterBackend(driver);
    }

    @Override
    public Offer offer(Driver driver) {
        return new Offer(
                HOPED_FOR_MACHINES * driver.budget().size(),
                START_SECONDS,
                ClusterBackend.LOOP_SECONDS,
                ClusterBackend.BYTES_PER_SECOND,
                Runtime.getRuntime().maxMemory());
    }

    @Override
    public RunningNode startNode(Config settings, Consumer<String> log) {
        return ClusterNode.start(new ClusterSettings(settings), log);
    }

    @Override
    public String status(Config config, Consumer<String> log) {
        ClusterSettings settings = new ClusterSettings(config);
        List<Endpoint> nodes = settings.addresses().isEmpty() ? List.of(settings.nodeEndpoint()) : settings.addresses();
        try (ClusterClient client = ClusterClient.to(nodes, settings, log)) {
            client.awaitNodes(STATUS_PATIENCE, new Cancellation());
            return StatusTable.of(client.roster);
        }
    }
}
