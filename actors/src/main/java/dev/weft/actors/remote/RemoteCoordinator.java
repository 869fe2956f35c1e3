package dev.weft.actors.remote;

import static java.util.Objects.requireNonNull;

import dev.weft.actors.Coordinator;
import dev.weft.actors.Merger;
import dev.weft.actors.Worker;
import dev.weft.loop.LoopJob;
import dev.weft.loop.result.Failure;
import dev.weft.loop.result.Report;
import dev.weft.loop.task.Backlog;
import dev.weft.loop.task.Schedule;
import dev.weft.runtime.ScriptError;
import dev.weft.serialization.ReportCodec;
import dev.weft.serialization.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** The {@link Coordinator} of one entry to a loop whose workers are in other JVMs, as any transport uses it. */
public final class RemoteCoordinator {
    /** The transport's way to the workers that it has told of. */
    public interface Workers extends Coordinator.Places {
        /** It must not block. */
        void order(int worker, Worker.Command command);

        /** How to give the workers a larger heap, or null if theirs is this JVM's. */
        @Nullable
        String heapRemedy();
    }

    private final RemoteProvider.Driver driver;
    private final LoopJob job;
    private final ReportCodec reports;
    private final IterationTimes times;
    private final Merger.Placement merging;
    private final CompletableFuture<@Nullable Failure> outcome = new CompletableFuture<>();
    private final LongAdder busyNanos = new LongAdder();
    private final LongAdder measuredIterations = new LongAdder();
    private final long created = System.nanoTime();
    private volatile @Nullable Workers workers;
    private volatile @Nullable ActorRef<Coordinator.Command> actor;

    /** Called on the loop's calling thread. */
    public RemoteCoordinator(RemoteProvider.Driver driver, Wire wire, IterationTimes times, LoopJob job) {
        this.driver = driver;
        this.job = job;
        this.reports = wire.reports(job.shipment().code());
        this.times = times;
        this.merging = driver.merging().get();
    }

    /** @param blocks those in which the largest partitioned input travels, or 0 */
    public RemoteTasks tasks(Schedule given, int workerCount, int blocks) {
        return new RemoteTasks(given, job, workerCount, blocks, times.atLastEntry(job));
    }

    /** Comes before any message. The loop has no worker until one has {@link Coordinator.Joined}. */
    public void start(Schedule schedule, Backlog backlog, Workers transport) {
        workers = transport;
        Coordinator.Start start = new Coordinator.Start(
                job, schedule, backlog, 0, 0, null, job.isRepeatable(), Coordinator.MOST_UNMERGED_BYTES);
        actor = driver.actors().spawn(Coordinator.create(start, new Proxies(transport, job, merging), failure -> {
            times.record(job, nanosPerIteration());
            outcome.complete(failure);
        }));
    }

    public boolean hasStarted() {
        return actor != null;
    }

    /** Null if the loop has succeeded. */
    public CompletableFuture<@Nullable Failure> outcome() {
        return outcome;
    }

    public void tell(Coordinator.Command command) {
        requireNonNull(actor).tell(command);
    }

    /** Lets it duplicate the tasks that are overdue. */
    public void tick() {
        tell(new Coordinator.Tick(System.nanoTime() - created));
    }

    public void abort(RuntimeException cause) {
        tell(new Coordinator.Abort(cause));
    }

    /** Ends the loop, since the driver cannot do what it should. */
    public void cannot(String what, Throwable cause) {
        abort(
                cause instanceof ScriptError error
                        ? error
                        : new ScriptError(
                                "cannot " + what + ": " + cause, "check the driver's memory and classes", cause));
    }

    /** Takes what a {@link RemoteWorker} has sent. Each worker's reports must come in order. */
    public void receive(RemoteWorker.Label label, InputStream body) throws IOException {
        try {
            Report report = reports.read(body);
            if (label.stopped()) {
                busyNanos.add(label.busyNanos());
                measuredIterations.add(report.until() - report.from());
                // Here, so that the actor does not wait for the disk.
                job.ledger().record(report);
                tell(new Coordinator.Stopped(
                        label.worker(), explained(report, label.worker(), requireNonNull(workers))));
            } else {
                tell(new Coordinator.Progressed(label.worker(), report));
            }
        } catch (RuntimeException | Error e) {
            cannot("take in a remote worker's result", e);
        }
    }

    /** Names the worker's place. The usual advice on a full heap would have the user raise the driver's. */
    static Report explained(Report report, int worker, Workers workers) {
        Failure failure = report.failure();
        String remedy = workers.heapRemedy();
        if (failure == null) {
            return report;
        }
        ScriptError explained;
        if (failure.cause() instanceof ScriptError error && error.kind() == ScriptError.Kind.WORKER_SETUP) {
            explained = error.reworded("on " + workers.placeOf(worker) + ", " + error.getMessage(), error.advice());
        } else if (remedy == null) {
            return report;
        } else if (failure.cause() instanceof OutOfMemoryError) {
            explained = new ScriptError("out of memory on " + workers.placeOf(worker), remedy, failure.cause());
        } else if (failure.cause() instanceof ScriptError error && error.kind() == ScriptError.Kind.OUT_OF_MEMORY) {
            explained = error.reworded(error.getMessage() + " on " + workers.placeOf(worker), remedy);
        } else {
            return report;
        }
        return new Report(report.from(), report.until(), report.parts(), Failure.error(failure.iteration(), explained));
    }

    /** 0 until some have been measured. */
    public double nanosPerIteration() {
        return (double) busyNanos.sum() / Math.max(1, measuredIterations.sum());
    }

    private record Proxies(Workers workers, LoopJob job, Merger.Placement merging) implements Coordinator.Team {

        @Override
        public Consumer<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
            return context.spawnAnonymous(Worker.<Worker.Command>asActor(command -> workers.order(id, command)))::tell;
        }

        @Override
        public Consumer<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
            return Merger.spawn(job.merge(output), merging, context)::tell;
        }

        @Override
        public @Nullable String placeOf(int worker) {
            return workers.placeOf(worker);
        }

        @Override
        public void released(int worker) {
            workers.released(worker);
        }
    }
}
