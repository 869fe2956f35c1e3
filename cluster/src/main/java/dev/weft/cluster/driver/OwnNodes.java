package dev.weft.cluster.driver;

import dev.weft.actors.ActorSystems;
import dev.weft.cluster.config.ClusterSettings;
import dev.weft.cluster.config.Credential;
import dev.weft.cluster.config.Endpoint;
import dev.weft.cluster.config.MutualTls;
import dev.weft.cluster.node.ClusterNode;
import dev.weft.cluster.node.NodeResources;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.Address;

/** Two nodes, each a cluster of its own, in the driver's own JVM, on loopback and with a credential that is never stored, for trying the mode out. */
final class OwnNodes implements AutoCloseable {
    private static final int COUNT = 2;

    final MutualTls tls = new MutualTls(Credential.throwAway());

    private final String systemName = ActorSystems.uniqueName();
    private final List<NodeResources> allResources = new ArrayList<>();
    private final List<ClusterNode> nodes = new ArrayList<>();

    OwnNodes(ClusterSettings settings, int threads, ClassLoader loader) {
        for (int i = 0; i < COUNT; i++) {
            NodeResources resources =
                    new NodeResources(Math.max(1, threads / COUNT), settings.cacheBytes() / COUNT / 2, loader);
            allResources.add(resources);
            nodes.add(new ClusterNode(
                    systemName, Endpoint.loopback(), List.of(), settings, tls, resources, message -> {}));
        }
    }

    List<Address> addresses() {
        return nodes.stream().map(ClusterNode::address).toList();
    }

    @Override
    public void close() {
        nodes.forEach(ClusterNode::stop);
        ActorSystems.awaitThreads(systemName);
        allResources.forEach(NodeResources::close);
    }
}
