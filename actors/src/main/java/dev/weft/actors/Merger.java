package dev.weft.actors;

import dev.weft.loop.Failure;
import dev.weft.loop.Merge;
import dev.weft.loop.Part;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Applies the parts of one output, which arrive in iteration order, and acknowledges each. */
final class Merger {
    /** A part of the report that starts at the iteration {@code from}. */
    record Apply(Part part, long from) {}

    private Merger() {}

    static Behavior<Apply> create(Merge merge, ActorRef<Coordinator.Command> coordinator) {
        return Behaviors.receiveMessage(apply -> {
            Failure failure = merge.acceptGuarded(apply.part(), apply.from());
            coordinator.tell(new Coordinator.Merged(apply.part().bytes(), failure));
            return failure == null ? Behaviors.same() : discarding(coordinator);
        });
    }

    /** Work after a failure leaves no output. */
    private static Behavior<Apply> discarding(ActorRef<Coordinator.Command> coordinator) {
        return Behaviors.receiveMessage(apply -> {
            coordinator.tell(new Coordinator.Merged(apply.part().bytes(), null));
            return Behaviors.same();
        });
    }
}
