package dev.weft.actors.remote;

import com.typesafe.config.Config;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/** What the {@code weft} command asks of the cluster module. It is a service, found by {@link ServiceLoader}. */
public interface ClusterCommands {
    /** A node that is serving. */
    interface RunningNode {
        /**
         * Returns once it has left.
         *
         * @throws ScriptError if its cluster has turned it away
         */
        void await();

        /** Hands its work back, leaves its cluster and stops. */
        void leave();
    }

    /** @param settings those under {@code weft} */
    RunningNode startNode(Config settings, Consumer<String> log);

    /** A table of the cluster's nodes. */
    String status(Config settings, Consumer<String> log);
}
