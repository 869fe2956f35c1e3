package dev.weft.actors;

import static java.util.Objects.requireNonNull;

import dev.weft.loop.LoopJob;
import dev.weft.loop.Station;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.Crew;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** The workers and mergers of a loop in this JVM. Worker 0 goes on at the station where the caller started. */
final class LocalTeam implements Coordinator.Team, AutoCloseable {
    final LoopJob job;
    final Crew crew;
    final TaskQueue compute;
    private final Cancellation cancellation;
    /** Null if it has no actors. */
    private final Merger.@Nullable Placement merging;

    private final Map<Integer, Station> stations = new ConcurrentHashMap<>();

    LocalTeam(LoopJob job, Station first, Cancellation cancellation, Crew crew, Merger.@Nullable Placement merging) {
        this.crew = crew;
        this.job = job;
        this.cancellation = cancellation;
        this.compute = new TaskQueue(crew);
        this.merging = merging;
        stations.put(0, first);
    }

    @Override
    public ActorRef<Worker.Command> worker(int id, ActorContext<Coordinator.Command> context) {

        return context.spawnAnonymous(Worker.create(id, station(id), compute, context.getSelf()));
    }

    @Override
    public ActorRef<Merger.Apply> merger(int output, ActorContext<Coordinator.Command> context) {
        return Merger.spawn(job.merge(output), requireNonNull(merging), context);
    }

    Station station(int id) {
        return stations.computeIfAbsent(id, worker -> Station.local(job, worker, cancellation));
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
