package dev.weft.actors;

import dev.weft.loop.Failure;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Schedule;
import dev.weft.loop.SoloRun;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ThreadBudget;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.jspecify.annotations.Nullable;

/** Runs loops on actors in this JVM. The actor system starts only when a loop needs it. */
public final class ActorBackend implements LoopBackend, AutoCloseable {
    /** The first hand-off also starts the actor system, which the cold first iterations of a cheap loop must not bring about. */
    private static final long FIRST_HAND_OFF_NANOS = 30_000_000;

    private final ThreadBudget budget;
    private final AtomicLong loops = new AtomicLong();
    private volatile @Nullable CompletableFuture<ActorSystem<Void>> system;

    public ActorBackend(ThreadBudget budget) {
        this.budget = budget;
    }

    @Override
    public @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation) {
        try (SoloRun solo = new SoloRun(job, cancellation)) {
            BooleanSupplier pays = handOffPays(schedule.handOff());
            if (!pays.getAsBoolean()) {
                solo.advance(new Task(0, job.iterations()), pays);
            }
            if (solo.failure() != null || solo.frontier() == job.iterations()) {
                return solo.failure();
            }
            HandOver handOver = new HandOver(job, schedule, solo, cancellation, budget);
            CompletableFuture<Void> passed = system().thenAccept(started -> handOver.passTo(coordinator ->
                    started.systemActorOf(coordinator, "loop-" + loops.incrementAndGet(), Props.empty())));
            // Workers that the script asked for get their share, however soon the caller would be done alone.
            long share = schedule.handOff() == Schedule.HandOff.ALWAYS
                    ? job.iterations() / schedule.workers()
                    : Long.MAX_VALUE;
            return handOver.run(task -> {
                if (task.until() >= share || passed.isCompletedExceptionally()) {
                    passed.join();
                }
            });
        }
    }

    private BooleanSupplier handOffPays(Schedule.HandOff handOff) {
        return switch (handOff) {
            case NEVER -> () -> false;
            case ALWAYS -> () -> true;
            case IF_ROOM -> budget::hasRoom;
            case IF_SLOW -> {
                long started = System.nanoTime();
                long patience = system != null ? Schedule.HAND_OFF_NANOS : FIRST_HAND_OFF_NANOS;
                yield () -> budget.hasRoom() && System.nanoTime() - started > patience;
            }
        };
    }

    private synchronized CompletableFuture<ActorSystem<Void>> system() {
        if (system == null) {
            system = CompletableFuture.supplyAsync(ActorSystems::start, work -> {
                Thread starter = new Thread(work, "weft-actors-start");
                starter.setDaemon(true);
                starter.start();
            });
        }
        return system;
    }

    /** Stops the actor system, if it was started, and waits for that. */
    @Override
    public synchronized void close() {
        if (system != null) {
            ActorSystem<Void> started = system.join();
            started.terminate();
            started.getWhenTerminated().toCompletableFuture().join();
        }
    }
}
