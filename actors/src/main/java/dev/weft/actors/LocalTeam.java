package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.SoloRun;
import dev.weft.loop.TaskRunner;
import dev.weft.runtime.Cancellation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** The workers and mergers of a loop in this JVM. Worker 0 goes on with the runner that the caller started on. */
final class LocalTeam implements Coordinator.Team, AutoCloseable {
    private final LoopJob job;
    private final SoloRun solo;
    private final Cancellation cancellation;
    private final TaskQueue compute;
    private final Map<Integer, TaskRunner> opened = new ConcurrentHashMap<>();

    LocalTeam(LoopJob job, SoloRun solo, Cancellation cancellation, Executor compute) {
        this.job = job;
        this.solo = solo;
        this.cancellation = cancellation;
        this.compute = new TaskQueue(compute);
    }

    @Override
    public ActorRef<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        Cancellation own = id == 0 ? solo.cancellation() : cancellation.child();
        Supplier<TaskRunner> runner =
                id == 0 ? solo::runner : () -> opened.computeIfAbsent(id, worker -> job.openRunner(worker, own));
        return context.spawnAnonymous(Worker.create(id, runner, own, compute, context.getSelf()));
    }

    @Override
    public ActorRef<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return context.spawnAnonymous(Merger.create(job.merges().get(output), context.getSelf()));
    }

    @Override
    public void close() {
        for (TaskRunner runner : opened.values()) {
            runner.close();
        }
    }
}
