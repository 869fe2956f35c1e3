package dev.weft.testkit;

import com.typesafe.config.ConfigFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pekko.actor.testkit.typed.javadsl.BehaviorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Makes actors that take one message at a time when they are told to. They share one stub of an actor system. */
final class SteppedActors {
    private final BehaviorTestKit<Consumer<ActorContext<?>>> guardian = BehaviorTestKit.create(
            Behaviors.receive((context, action) -> {
                action.accept(context);
                return Behaviors.same();
            }),
            "simulation",
            ConfigFactory.defaultReference(SteppedActors.class.getClassLoader()));

    <T> BehaviorTestKit<T> spawn(Behavior<T> behavior) {
        List<ActorRef<T>> spawned = new ArrayList<>();
        guardian.run(context -> spawned.add(context.spawnAnonymous(behavior)));
        return guardian.childTestKit(spawned.get(0));
    }
}
