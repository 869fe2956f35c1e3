package dev.weft.actors;

import dev.weft.runtime.ComputeThreads;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.pekko.actor.typed.ActorSystem;

/** What all of Weft's own actor systems have in common. */
public final class ActorSystems {

    private ActorSystems() {}

    /** A name of its own, by which the system's threads can be told from all others. */
    public static String uniqueName() {
        return "weft-" + Long.toHexString(new SplittableRandom().nextLong());
    }

    /** Returns once the system's threads have ended, which is some time after it counts as terminated. */
    public static void stop(ActorSystem<?> system) {
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
        List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(system.name() + "-"))
                .toList();
        ComputeThreads.awaitEnd(threads);
    }
}
