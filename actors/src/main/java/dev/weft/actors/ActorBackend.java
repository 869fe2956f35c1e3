package dev.weft.actors;

import dev.weft.loop.LoopBackend;
import dev.weft.loop.LoopJob;
import dev.weft.loop.SoloRun;
import dev.weft.loop.result.Failure;
import dev.weft.loop.task.Schedule;
import dev.weft.loop.task.Task;
import dev.weft.runtime.threads.Cancellation;
import dev.weft.runtime.threads.ThreadBudget;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs loops in this JVM, on actors or through a {@link DirectCoordinator}. */
public final class ActorBackend implements LoopBackend {
    private final ThreadBudget budget;
    private final ActorHome home;
    private final Supplier<Merger.Placement> merging;
    private final @Nullable ActorPolicy policy;
    private volatile boolean hasShared;

    /** Uses actors once the actor system is up, and waits for that if a loop's parameters ask for workers. */
    public ActorBackend(ThreadBudget budget, ActorHome home) {
        this(budget, home, Merger.Placement::plain);
    }

    /** @param merging is asked on the loop's calling thread, once the loop is to be shared */
    public ActorBackend(ThreadBudget budget, ActorHome home, Supplier<Merger.Placement> merging) {
        this(budget, home, merging, null);
    }

    private ActorBackend(
            ThreadBudget budget, ActorHome home, Supplier<Merger.Placement> merging, @Nullable ActorPolicy policy) {
        this.policy = policy;
        this.budget = budget;
        this.home = home;
        this.merging = merging;
    }

    /** For one run, which may be short. Each loop begins on plain calls, and moves to actors as {@link ActorPolicy} says. */
    public static ActorBackend forOneRun(ThreadBudget budget, ActorHome home, LongSupplier nanoClock) {
        return new ActorBackend(budget, home, Merger.Placement::plain, new ActorPolicy(home, budget.size(), nanoClock));
    }

    @Override
    public @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation) {
        boolean onActors = policy == null && (home.isUp() || schedule.handOff() == Schedule.HandOff.ALWAYS);
        return run(job, schedule, cancellation, onActors);
    }

    /** For a loop of a few milliseconds, a good part of which making actors and passing their messages would take. */
    public @Nullable Failure runBrief(LoopJob job, Schedule schedule, Cancellation cancellation) {
        return run(job, schedule, cancellation, false);
    }

    private @Nullable Failure run(LoopJob job, Schedule schedule, Cancellation cancellation, boolean onActors) {
        try (SoloRun solo = new SoloRun(job, cancellation)) {
            BooleanSupplier pays = handOffPays(schedule.handOff());
            if (!pays.getAsBoolean()) {
                solo.advance(new Task(0, job.iterations()), pays);
            }
            if (solo.failure() != null || solo.frontier() == job.iterations()) {
                return solo.failure();
            }
            hasShared = true;

            LocalTeam team = new LocalTeam(
                    job, solo.workerSlot(), cancellation, budget.newWorkQueue(), onActors ? merging.get() : null);
            return HandOver.run(team, schedule, solo, onActors ? this::spawn : this::startDirect);
        }
    }

    private Consumer<Coordinator.Command> spawn(Coordinator.Start start, LocalTeam team, Coordinator.Outcome outcome) {
        return home.spawn(Coordinator.create(start, team, outcome))::tell;
    }

    private DirectCoordinator startDirect(Coordinator.Start start, LocalTeam team, Coordinator.Outcome outcome) {
        return DirectCoordinator.start(start, team, outcome, policy == null ? null : policy.enter(start.schedule()));
    }

    private BooleanSupplier handOffPays(Schedule.HandOff handOff) {
        return switch (handOff) {
            case NEVER -> () -> false;
            case ALWAYS -> () -> true;
            case IF_ROOM -> budget::hasRoom;
            case IF_SLOW -> {
                long started = System.nanoTime();
                long patience = hasShared ? Schedule.HAND_OFF_NANOS : Schedule.FIRST_HAND_OFF_NANOS;
                yield () -> budget.hasRoom() && System.nanoTime() - started > patience;
            }
        };
    }
}
