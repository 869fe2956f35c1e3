package dev.weft.actors;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.weft.runtime.ComputeThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The actor system on which an engine's loops run: the host's, or one of its own that starts when it is first needed. */
public final class ActorHome implements AutoCloseable {
    private final @Nullable ComputeThreads ownThreads;
    private final AtomicLong spawned = new AtomicLong();
    /** Keeps the names of two engines on one actor system apart. */
    private final String namePrefix = ActorSystems.uniqueName() + "-";

    private volatile @Nullable CompletableFuture<? extends ActorSystem<?>> system;

    /** With an actor system of its own. */
    public ActorHome() {
        this.ownThreads = new ComputeThreads("weft-actors", 0);
    }

    public ActorHome(ActorSystem<?> hosts) {
        this.ownThreads = null;
        this.system = CompletableFuture.completedFuture(hosts);
    }

    public boolean isUp() {
        return system != null && system.isDone();
    }

    public synchronized CompletableFuture<? extends ActorSystem<?>> system() {
        if (system == null) {
            system = CompletableFuture.supplyAsync(ActorHome::start, requireNonNull(ownThreads));
        }
        return system;
    }

    private static ActorSystem<Void> start() {
        Config config = ActorSystems.guestSettings(ActorHome.class.getClassLoader());
        return ActorSystem.create(Behaviors.empty(), ActorSystems.uniqueName(), config);
    }

    /** Waits for the actor system to start. */
    public <T> ActorRef<T> spawn(Behavior<T> behavior) {
        return system().join().systemActorOf(behavior, namePrefix + spawned.incrementAndGet(), Props.empty());
    }

    /** Stops an actor system of its own, if that was started, and waits for that. */
    @Override
    public void close() {
        if (ownThreads != null && system != null) {
            // A failed start has reached whoever needed the system.
            ActorSystem<?> started = system.exceptionally(failure -> null).join();
            if (started != null) {
                ActorSystems.stop(started);
            }
            ownThreads.close();
        }
    }
}
