package dev.weft.actors;

import dev.weft.loop.LoopJob;
import dev.weft.loop.Station;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Crew;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** The workers and mergers of a loop in this JVM. Worker 0 goes on at the station where the caller started. */
final class LocalTeam implements Coordinator.Team, AutoCloseable {
    private final LoopJob job;
    private final Cancellation cancellation;
    private final TaskQueue compute;
    private final Merger.Placement merging;
    private final Map<Integer, Station> stations = new ConcurrentHashMap<>();

    LocalTeam(LoopJob job, Station first, Cancellation cancellation, Crew crew, Merger.Placement merging) {
        this.job = job;
        this.cancellation = cancellation;
        this.compute = new TaskQueue(crew);
        this.merging = merging;
        stations.put(0, first);
    }

    @Override
    public ActorRef<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {
        Station station = stations.computeIfAbsent(id, worker -> Station.local(job, worker, cancellation));
        return context.spawnAnonymous(Worker.create(id, station, compute, context.getSelf()));
    }

    @Override
    public ActorRef<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return Merger.spawn(job.merges().get(output), merging, context);
    }

    void cancel() {
        stations.values().forEach(Station::cancel);
    }

    @Override
    public void close() {
        compute.drain();
        stations.values().forEach(Station::close);
    }
}
