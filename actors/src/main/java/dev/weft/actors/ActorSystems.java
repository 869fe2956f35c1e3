package dev.weft.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.weft.runtime.threads.ComputeThreads;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.pekko.actor.typed.ActorSystem;

/** What all of Weft's own actor systems have in common. */
public final class ActorSystems {

    private static final Duration THREADS_END_WITHIN = Duration.ofSeconds(5);

    private ActorSystems() {}

    /** The settings that make an actor system a good guest, over the defaults that the class loader has. */
    public static Config guestSettings(ClassLoader loader) {
        return ConfigFactory.parseResources(ActorSystems.class, "local.conf")
                .withFallback(ConfigFactory.defaultReference(loader));
    }

    /** A name of its own, by which the system's threads can be told from all others. */
    public static String uniqueName() {
        return "weft-" + Long.toHexString(new SplittableRandom().nextLong());
    }

    /** Also waits for the system's threads, which end some time after it counts as terminated. */
    public static void stop(ActorSystem<?> system) {
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
        awaitThreads(system.name());
    }

    /**
     * Every system of this name must have terminated. The wait is bounded, so that a dispatcher's thread that lingers, idle
     * until its pool lets it go, cannot hold up the caller.
     */
    public static void awaitThreads(String name) {
        List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(name + "-"))
                .toList();
        ComputeThreads.awaitEnd(threads, THREADS_END_WITHIN.toNanos());
    }
}
