package dev.weft.cluster.node;

import dev.weft.actors.remote.RemoteWorker;
import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.Message;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.Share;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** One entry to a loop, on a node: an actor that passes the driver's orders to its workers. */
final class NodeLoop {
    private record Stop() {}

    private final long number;
    private final NodeResources resources;
    private final Channel channel;
    private final Share share;
    private final Cancellation cancellation = new Cancellation();
    private final InputFetcher fetcher;
    private final Map<Integer, RemoteWorker> workers = new ConcurrentHashMap<>();
    /** The running tasks, and one more until the loop is closed. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final ActorRef<Object> self;

    NodeLoop(Message.Open open, NodeResources resources, Channel channel) {
        this.number = open.loop();
        this.resources = resources;
        this.channel = channel;
        this.share = resources.newShare();
        this.fetcher = new InputFetcher(open, resources, channel);
        resources.loops.incrementAndGet();
        if (open.inputs().stream().anyMatch(listing -> listing.grid() != null)) {
            channel.send(fetcher.holdings());
        }
        this.self = resources.actors.spawn(Behaviors.receiveMessage(this::onMessage));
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

    private Behavior<Object> onMessage(Object message) {
        if (message instanceof Message.Order order) {
            workers.computeIfAbsent(order.worker(), this::hire).obey(order.command());
            return Behaviors.same();
        }
        return Behaviors.stopped();
    }

    private RemoteWorker hire(int id) {
        return new RemoteWorker(
                id, own -> fetcher.opened().openRunner(id, own), cancellation, this::compute, resources.io, this::send);
    }

    private void compute(Task task, Supplier<Report> work, Consumer<Report> stopped) {
        if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
            share.start(() -> {
                Report report = work.get();
                resources.iterations.add(report.until() - report.from());
                stopped.accept(report);
                leave();
            });
        }
    }

    private void send(RemoteWorker.Label label, Report report) throws IOException {
        channel.send(
                new Message.Reported(number, label),
                out -> fetcher.reports().write(report, out),
                () -> !cancellation.isCancelled());
    }

    private void leave() {
        if (users.decrementAndGet() == 0) {
            // Closing a worker's state runs the application's code.
            resources.io.execute(() -> {
                workers.values().forEach(RemoteWorker::close);
                fetcher.close();
                resources.loops.decrementAndGet();
            });
        }
    }
}
