package dev.weft.actors;

import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Merge;
import dev.weft.loop.result.Part;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** Applies the parts of one output, which arrive in iteration order, and acknowledges each. */
public final class Merger {
    /** A part of the report that starts at the iteration {@code from}. */
    public record Apply(Part part, long from) {}

    /** Where the mergers of a loop run: on which dispatcher, and in what context on its threads. */
    public record Placement(Props props, Executor context) {
        /** For merge rules that neither block nor call a host's code. */
        public static Placement plain() {
            return new Placement(Props.empty(), Runnable::run);
        }
    }

    private Merger() {}

    public static ActorRef<Apply> spawn(Merge merge, Placement placement, ActorContext<Coordinator.Command> parent) {
        Merge placed = part -> {
            @Nullable Failure[] found = {null};
            placement.context().execute(() -> found[0] = merge.accept(part));
            return found[0];
        };
        return parent.spawnAnonymous(Worker.asActor(applying(placed, parent.getSelf()::tell)), placement.props());
    }

    static Consumer<Apply> applying(Merge merge, Consumer<Coordinator.Command> coordinator) {
        return new Consumer<>() {
            /** Work after a failure leaves no output. */
            private boolean failed;

            @Override
            public void accept(Apply apply) {
                Failure failure = failed ? null : merge.acceptGuarded(apply.part(), apply.from());
                failed |= failure != null;
                coordinator.accept(new Coordinator.Merged(apply.part().bytes(), failure));
            }
        };
    }
}
