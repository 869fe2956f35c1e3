package dev.weft.actors;

import com.typesafe.config.Config;
import dev.weft.runtime.threads.ComputeThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The actor system on which an engine's loops run: the host's, or one of its own that starts when it is first needed. */
public final class ActorHome implements AutoCloseable {
    private final @Nullable ComputeThreads ownThreads;
    private final Supplier<CompletableFuture<? extends ActorSystem<?>>> starter;
    private final AtomicLong spawned = new AtomicLong();
    /** Keeps the names of two engines on one actor system apart. */
    private final String namePrefix = ActorSystems.uniqueName() + "-";

    private volatile @Nullable CompletableFuture<? extends ActorSystem<?>> system;

    /** With an actor system of its own. */
    public ActorHome() {
        ComputeThreads threads = new ComputeThreads("weft-actors", 0);
        this.ownThreads = threads;
        this.starter = () -> CompletableFuture.supplyAsync(ActorHome::create, threads);
    }

    public ActorHome(ActorSystem<?> hosts) {
        this(() -> CompletableFuture.completedFuture(hosts));
        start();
    }

    /** With an actor system that another starts and stops. */
    ActorHome(Supplier<CompletableFuture<? extends ActorSystem<?>>> starter) {
        this.ownThreads = null;
        this.starter = starter;
    }

    public boolean isUp() {
        return system != null && system.isDone() && !system.isCompletedExceptionally();
    }

    /** Has the actor system started, if it has not been, and does not wait for that. */
    public void start() {
        Future<?> unused = system();
    }

    public synchronized CompletableFuture<? extends ActorSystem<?>> system() {
        if (system == null) {
            system = starter.get();
        }
        return system;
    }

    private static ActorSystem<Void> create() {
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
