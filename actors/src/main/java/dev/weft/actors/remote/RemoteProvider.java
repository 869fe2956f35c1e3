package dev.weft.actors.remote;

import com.typesafe.config.Config;
import dev.weft.actors.ActorHome;
import dev.weft.actors.Merger;
import dev.weft.exec.run.SparkRequest;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.remote.Offer;
import dev.weft.program.ParforOptions;
import dev.weft.runtime.threads.ThreadBudget;
import dev.weft.serialization.Wire;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An optional module that runs loops in other JVMs. It is a service, found by {@link ServiceLoader}. */
public interface RemoteProvider {
    /**
     * What the JVM that enters the loops gives to a provider.
     *
     * @param settings those under {@code weft} in the engine's configuration
     * @param merging is asked on a loop's calling thread
     * @param hostObjects what an embedding program has handed over, such as its Spark context
     */
    record Driver(
            Config settings,
            ThreadBudget budget,
            ActorHome actors,
            Supplier<Merger.Placement> merging,
            Wire wire,
            List<Object> hostObjects,
            Consumer<String> log) {}

    /** It serves all the loops of one engine, several at a time. */
    interface Connection extends AutoCloseable {
        LoopBackend backend(ParforOptions.Mode mode);

        /** What it has now, or null if the planner should not choose it. It is asked often, so it must not wait long. */
        @Nullable
        Offer offer();

        /** Puts the work that a loop asks of this module around the backend that runs its iterations. */
        default LoopBackend stage(SparkRequest request, LoopBackend backend) {
            return backend;
        }

        /** The engine has run out of jobs, so what was kept for the next loop may go. It must not block. */
        default void rest() {}

        @Override
        void close();
    }

    /** The name of its {@link BackendModule}. */
    String module();

    /**
     * A hopeful guess, from the settings alone, of what a connection would offer. It is asked only if the user has
     * configured the module, and starts and contacts nothing.
     */
    Offer offer(Driver driver);

    /** @throws ScriptError if the other side cannot be reached */
    Connection connect(Driver driver);
}
