package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.WorkerSlot;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.SharedWorkQueue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** The workers and mergers of a loop in this JVM. Worker 0 goes on in the slot where the caller started. */
final class LocalTeam implements Coordinator.Team, AutoCloseable {
    final LoopJob job;
    final SharedWorkQueue workQueue;
    private final TaskQueue compute;
    private final Cancellation cancellation;
    /** Null for the plain placement, which would load Pekko's classes in a run that has no actors. */
    private final Merger.@Nullable Placement merging;

    private final Map<Integer, WorkerSlot> workerSlots = new ConcurrentHashMap<>();

    LocalTeam(
            LoopJob job,
            WorkerSlot first,
            Cancellation cancellation,
            SharedWorkQueue workQueue,
            Merger.@Nullable Placement merging) {
        this.workQueue = workQueue;
        this.job = job;
        this.cancellation = cancellation;
        this.compute = new TaskQueue(workQueue);
        this.merging = merging;
        workerSlots.put(0, first);
    }

    @Override
    public Consumer<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        return context.spawnAnonymous(Worker.asActor(obeying(id, context.getSelf()::tell)))::tell;
    }

    @Override
    public Consumer<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return Merger.spawn(job.merge(output), merging != null ? merging : Merger.Placement.plain(), context)::tell;
    }

    Consumer<Worker.Command> obeying(int id, Consumer<Coordinator.Command> coordinator) {
        WorkerSlot slot = workerSlots.computeIfAbsent(id, worker -> WorkerSlot.local(job, worker, cancellation));
        return Worker.obeying(id, slot, compute, coordinator);
    }

    void cancel() {
        workerSlots.values().forEach(WorkerSlot::cancel);
    }

    @Override
    public void close() {
        compute.drain();
        workerSlots.values().forEach(WorkerSlot::close);
    }
}
