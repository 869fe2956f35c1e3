package dev.weft.cluster;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Worker;
import dev.weft.loop.Report;
import dev.weft.loop.Station;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Share;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** One entry to a loop, on a node: an actor that passes the driver's orders to real workers, and their reports back. */
final class NodeLoop {
    private record Stop() {}

    private final Message.Open open;
    private final Workshop workshop;
    private final Channel channel;
    private final Share share;
    private final Executor outbox;
    private final Cancellation cancellation = new Cancellation();
    private final Delivery delivery;
    private final Map<Integer, Station> stations = new ConcurrentHashMap<>();
    private final Map<Integer, ActorRef<Worker.Command>> workers = new HashMap<>();
    private final Map<Integer, Long> busyNanos = new ConcurrentHashMap<>();
    /** The running tasks, and one more until the loop is closed. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final ActorRef<Object> self;

    NodeLoop(Message.Open open, Workshop workshop, Channel channel) {
        this.open = open;
        this.workshop = workshop;
        this.channel = channel;
        this.share = workshop.newShare();
        this.outbox = new SerialExecutor(workshop.io);
        this.delivery = new Delivery(open, workshop, channel);
        workshop.loops.incrementAndGet();
        if (open.inputs().stream().anyMatch(listing -> listing.grid() != null)) {
            channel.send(delivery.holdings());
        }
        this.self = workshop.actors.spawn(Behaviors.receive(this::onMessage));
    }

    void order(Message.Order order) {
        self.tell(order);
    }

    void close() {
        cancellation.cancel();
        share.hurry();
        self.tell(new Stop());
        leave();
    }

    private Behavior<Object> onMessage(ActorContext<Object> context, Object message) {
        if (message instanceof Message.Order order) {
            workers.computeIfAbsent(order.worker(), id -> spawn(id, context)).tell(order.command());
        } else if (message instanceof Coordinator.Progressed progressed) {
            outbox.execute(() -> report(progressed.worker(), false, progressed.report()));
        } else if (message instanceof Coordinator.Stopped stopped) {
            outbox.execute(() -> report(stopped.worker(), true, stopped.report()));
        } else {
            return Behaviors.stopped();
        }
        return Behaviors.same();
    }

    private ActorRef<Worker.Command> spawn(int id, ActorContext<Object> context) {
        Station station = new Station(
                own -> delivery.opened().openRunner(id, own),
                cancellation,
                Station.Reporting.FOR_RERUNS,
                System::nanoTime);
        stations.put(id, station);
        Worker.Compute compute = (task, work, stopped) -> {
            if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
                share.start(() -> {
                    long started = System.nanoTime();
                    Report report = work.get();
                    busyNanos.put(id, System.nanoTime() - started);
                    workshop.iterations.add(report.until() - report.from());
                    stopped.accept(report);
                    leave();
                });
            }
        };
        return context.spawnAnonymous(
                Worker.create(id, station, compute, context.getSelf().narrow()));
    }

    private void report(int worker, boolean stopped, Report report) {
        try {
            try {
                send(worker, stopped, report);
            } catch (RuntimeException | Error e) {
                // Such as a result that cannot travel.
                send(worker, true, Report.failed(report.from(), e));
            }
        } catch (IOException sessionOver) {
            cancellation.cancel();
        }
    }

    private void send(int worker, boolean stopped, Report report) throws IOException {
        channel.send(
                new Message.Reported(open.loop(), worker, stopped, busyNanos.getOrDefault(worker, 0L)),
                out -> delivery.reports().write(report, out),
                () -> !cancellation.isCancelled());
    }

    private void leave() {
        if (users.decrementAndGet() == 0) {
            // Closing a worker's state runs the application's code.
            outbox.execute(() -> {
                stations.values().forEach(Station::close);
                delivery.close();
                workshop.loops.decrementAndGet();
            });
        }
    }
}
