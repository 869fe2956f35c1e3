package dev.weft.actors;

import dev.weft.loop.Failure;
import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.Schedule;
import dev.weft.loop.SoloRun;
import dev.weft.loop.Task;
import dev.weft.runtime.Cancellation;
import dev.weft.runtime.ThreadBudget;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs loops on actors in this JVM. */
public final class ActorBackend implements LoopBackend {
    /** The first hand-off also starts the actor system, which the cold first iterations of a cheap loop must not bring about. */
    private static final long FIRST_HAND_OFF_NANOS = 30_000_000;

    private final ThreadBudget budget;
    private final ActorHome home;
    private final Supplier<Merger.Placement> merging;

    public ActorBackend(ThreadBudget budget, ActorHome home) {
        this(budget, home, Merger.Placement::plain);
    }

    /** @param merging is asked on the loop's calling thread, once the loop is to be shared */
    public ActorBackend(ThreadBudget budget, ActorHome home, Supplier<Merger.Placement> merging) {
        this.budget = budget;
        this.home = home;
        this.merging = merging;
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
            CompletableFuture<?> started = home.system();
            HandOver handOver = new HandOver(job, schedule, solo, cancellation, budget, merging.get());
            // A system that is still starting must not keep the results of the loops that have ended meanwhile.
            WeakReference<HandOver> waiting = new WeakReference<>(handOver);
            CompletableFuture<Void> passed = started.thenRun(() -> {
                HandOver going = waiting.get();
                if (going != null) {
                    going.passTo(home::spawn);
                }
            });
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
                long patience = home.isStarted() ? Schedule.HAND_OFF_NANOS : FIRST_HAND_OFF_NANOS;
                yield () -> budget.hasRoom() && System.nanoTime() - started > patience;
            }
        };
    }
}
