package dev.weft.testkit;

import static java.util.Objects.requireNonNull;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.actors.remote.Link;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins the coordinator to each worker by a pair of {@link Link}s, whose frames it delays, loses and repeats. */
final class Network {
    record Conditions(long latencyNanos, long jitterNanos, double loss, double repeats, long detectionNanos) {}

    /** Where each side sends its messages. */
    record Connection(Consumer<Worker.Command> toWorker, Consumer<Coordinator.Command> toCoordinator) {}

    private static final int WINDOW = 16;
    private static final long LEAST_TICK_NANOS = 1_000_000;

    private final EventQueue events;
    private final Conditions conditions;
    private final SplittableRandom random;
    /** The longest round trip. */
    private final long tickNanos;

    Network(EventQueue events, Conditions conditions, SplittableRandom random) {
        this.events = events;
        this.conditions = conditions;
        this.random = random;
        this.tickNanos = Math.max(LEAST_TICK_NANOS, 2 * (conditions.latencyNanos() + conditions.jitterNanos()));
    }

    Connection connect(
            SimulatedMachine machine, Consumer<Worker.Command> worker, Consumer<Coordinator.Command> coordinator) {
        End near = new End(machine, Runnable::run, message -> coordinator.accept((Coordinator.Command) message));
        End far = new End(
                machine,
                arrival -> machine.whenAwake(events, arrival),
                message -> worker.accept((Worker.Command) message));
        near.peer = far;
        far.peer = near;
        return new Connection(near::send, far::send);
    }

    private final class End {
        private final SimulatedMachine machine;
        private final Executor arrivals;
        private final Link<Object> link;
        private @Nullable End peer;
        private boolean ticking;

        End(SimulatedMachine machine, Executor arrivals, Consumer<Object> deliver) {
            this.machine = machine;
            this.arrivals = arrivals;
            this.link = new Link<>(WINDOW, tickNanos, this::transmit, deliver);
        }

        void send(Object message) {
            link.send(message);
            keepTicking();
        }

        private void transmit(Link.Frame<Object> frame) {
            End target = requireNonNull(peer);
            int copies = happens(conditions.loss()) ? 0 : happens(conditions.repeats()) ? 2 : 1;
            for (int copy = 0; copy < copies; copy++) {
                long delay = conditions.latencyNanos() + (long) (random.nextDouble() * conditions.jitterNanos());
                events.after(delay, () -> target.arrivals.execute(() -> target.link.receive(frame)));
            }
        }

        /** Sending again helps only if frames get lost and the worker is awake, so other times cost no events. */
        private void keepTicking() {
            if (!ticking && link.pending() > 0 && conditions.loss() > 0) {
                ticking = true;
                events.after(tickNanos, () -> machine.whenAwake(events, this::tick));
            }
        }

        private void tick() {
            ticking = false;
            link.tick(events.now());
            keepTicking();
        }
    }

    private boolean happens(double chance) {
        return random.nextDouble() < chance;
    }
}
