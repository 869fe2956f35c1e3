package dev.weft.cluster.node;

import dev.weft.actors.Worker;
import dev.weft.actors.remote.RemoteWorker;
import dev.weft.cluster.transport.Channel;
import dev.weft.cluster.transport.Message;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.Share;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ChildFailed;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * One entry to a loop, on a node: an actor that passes the driver's orders to its workers, which are its children.
 *
 * <p>An iteration's failure is a report like any other. A worker that itself fails is stopped, not restarted, since nobody
 * knows what became of its task. The driver then ends the loop, and other loops go on.
 */
final class NodeLoop {
    private record Stop() {}

    private final long number;
    private final NodeResources resources;
    private final Channel channel;
    private final Share share;
    private final Cancellation cancellation = new Cancellation();
    private final InputFetcher fetcher;
    private final Queue<RemoteWorker> workers = new ConcurrentLinkedQueue<>();
    /** The running tasks, and one more until the loop is closed. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final ActorRef<Object> self;

    /** If this throws, the driver has been told, so that it does not wait for the loop. */
    static NodeLoop open(Message.Open open, NodeResources resources, Channel channel) {
        try {
            return new NodeLoop(open, resources, channel);
        } catch (RuntimeException | Error e) {
            channel.send(new Message.WorkerFailed(open.loop(), e.toString()));
            throw e;
        }
    }

    private NodeLoop(Message.Open open, NodeResources resources, Channel channel) {
        this.number = open.loop();
        this.resources = resources;
        this.channel = channel;
        this.share = resources.newShare();
        this.fetcher = new InputFetcher(open, resources, channel);
        if (open.inputs().stream().anyMatch(listing -> listing.grid() != null)) {
            channel.send(fetcher.holdings());
        }
        this.self = resources.actors.spawn(Behaviors.setup(this::supervising));
        resources.loops.incrementAndGet();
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

    private Behavior<Object> supervising(ActorContext<Object> context) {
        Map<Integer, ActorRef<Worker.Command>> children = new HashMap<>();
        return Behaviors.receive(Object.class)
                .onMessage(Message.Order.class, order -> {
                    children.computeIfAbsent(order.worker(), id -> spawnWorker(id, context))
                            .tell(order.command());
                    return Behaviors.same();
                })
                .onMessage(Stop.class, stop -> Behaviors.stopped())
                .onSignal(ChildFailed.class, failed -> {
                    channel.send(
                            new Message.WorkerFailed(number, failed.getCause().toString()));
                    return Behaviors.same();
                })
                .build();
    }

    private ActorRef<Worker.Command> spawnWorker(int id, ActorContext<Object> context) {
        RemoteWorker worker = new RemoteWorker(
                id, own -> fetcher.opened().openRunner(id, own), cancellation, this::compute, resources.io, this::send);
        workers.add(worker);
        ActorRef<Worker.Command> child = context.spawn(
                Behaviors.supervise(Worker.asActor(worker::obey)).onFailure(SupervisorStrategy.stop()), "worker-" + id);
        context.watch(child);
        return child;
    }

    private void compute(Task task, Supplier<Report> work, Consumer<Report> stopped) {
        share.start(() -> {
            if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
                Report report = work.get();
                resources.iterations.add(report.until() - report.from());
                stopped.accept(report);
                leave();
            }
        });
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
                workers.forEach(RemoteWorker::close);
                fetcher.close();
                resources.loops.decrementAndGet();
            });
        }
    }
}
