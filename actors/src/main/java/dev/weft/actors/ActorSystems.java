package dev.weft.actors;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Starts an actor system that is a good guest in any JVM. */
final class ActorSystems {
    private ActorSystems() {}

    static ActorSystem<Void> start() {
        Config config = ConfigFactory.parseResources(ActorSystems.class, "local.conf")
                .withFallback(ConfigFactory.defaultReference(ActorSystems.class.getClassLoader()));
        return ActorSystem.create(Behaviors.empty(), "weft", config);
    }
}
